//! `--show`, `--png` and `--animate`.

use std::env;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::args::Shared;
use super::program::Parsed;
use crate::draw::{image, terminal};
use crate::{atomic, input, output, report};

pub fn draw_if_requested(parsed: &dyn Parsed, text: &str, args: &Shared) -> Result<()> {
    if !args.show() && args.png.is_none() || env::var_os(report::NO_DRAWING_VARIABLE).is_some() {
        return Ok(());
    }
    if let Some(path) = &args.png {
        ensure_replaceable(path, text)?;
    }
    let scene = parsed.scene(args.part)?;
    if let Some(path) = &args.png {
        let png = if args.animate { image::animation(&scene) } else { image::still(&scene) };
        atomic::write(path, &png?)?;
        output::note(format_args!("wrote {}", path.display()));
    }
    if args.show() {
        if args.animate {
            terminal::play(&scene)?;
        }
        terminal::show(&scene)?;
    }
    Ok(())
}

/// Only a PNG, a file named as one or an empty file may be replaced, and never the input.
fn ensure_replaceable(path: &Path, text: &str) -> Result<()> {
    const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

    if !path.is_file() {
        return Ok(());
    }
    let shown = path.display();
    // Comparing contents also catches symlinks, and a file redirected to standard input.
    let is_input = input::read_file(path).is_ok_and(|old| old == text);
    ensure!(!is_input, "{shown} is the input; --png will not replace it");

    let mut head = Vec::new();
    let read = File::open(path).and_then(|old| old.take(8).read_to_end(&mut head));
    read.with_context(|| format!("cannot read {shown}"))?;
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let named_png = target.extension().is_some_and(|end| end.eq_ignore_ascii_case("png"));
    ensure!(
        named_png || head == SIGNATURE || head.is_empty(),
        "{shown} is not a PNG; --png will not replace it"
    );
    Ok(())
}
