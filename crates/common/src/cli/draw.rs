//! `--show`, `--png` and `--animate`.

use std::path::Path;

use anyhow::{Result, ensure};

use super::args::Shared;
use super::erased::Parsed;
use crate::picture::{image, terminal};
use crate::{atomic, input, output};

pub fn if_asked(parsed: &dyn Parsed, text: &str, args: &Shared) -> Result<()> {
    if !args.show() && args.png.is_none() {
        return Ok(());
    }
    if let Some(path) = &args.png {
        protect_inputs(path, text)?;
    }
    let picture = parsed.picture(args.part)?;
    if let Some(path) = &args.png {
        let png = if args.animate { image::animation(&picture) } else { image::still(&picture) };
        atomic::write(path, &png?)?;
        output::note(format_args!("wrote {}", path.display()));
    }
    if args.show() {
        if args.animate {
            terminal::play(&picture)?;
        }
        terminal::show(&picture)?;
    }
    Ok(())
}

/// Goes by content, which also catches links and a file redirected to standard input.
fn protect_inputs(path: &Path, text: &str) -> Result<()> {
    if path.is_file()
        && let Ok(old) = input::read_file(path)
    {
        let shown = path.display();
        ensure!(old != text, "{shown} is the input; --png will not replace it");
        let named_png = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("png"));
        ensure!(named_png || old.is_empty(), "{shown} is a text file; --png will not replace it");
    }
    Ok(())
}
