//! Turns any error of the day's into an `anyhow::Error` that prints its causes too.

use std::error::Error;
use std::fmt::Display;
use std::iter;
use std::ops::Deref;

use anyhow::anyhow;
use itertools::Itertools;

/// An error from one of the day's functions. It need not be `Send` or `'static`.
///
/// The generated code calls `(&&&Failed(error)).with_causes()`. Rust removes one `&` at a time
/// until it finds a method, so it uses the first of the three traits below that fits the error's
/// type.
pub struct Failed<E>(pub E);

pub trait AnyError {
    fn with_causes(&self) -> anyhow::Error;
}

impl<E: Error> AnyError for &&Failed<E> {
    fn with_causes(&self) -> anyhow::Error {
        join_causes(&self.0)
    }
}

/// `Box<dyn Error>` and `anyhow::Error` point to an `Error`, but do not implement it.
pub trait BoxedError {
    fn with_causes(&self) -> anyhow::Error;
}

impl<E: Deref<Target: Error>> BoxedError for &Failed<E> {
    fn with_causes(&self) -> anyhow::Error {
        join_causes(&&*self.0)
    }
}

/// Anything else that prints, such as a `String`.
pub trait PlainMessage<E> {
    fn with_causes(&self) -> anyhow::Error
    where
        E: Display;
}

impl<E> PlainMessage<E> for Failed<E> {
    fn with_causes(&self) -> anyhow::Error
    where
        E: Display,
    {
        anyhow!("{:#}", self.0)
    }
}

fn join_causes(error: &dyn Error) -> anyhow::Error {
    let causes = iter::successors(Some(error), |&error| error.source().map(|cause| cause as _));
    anyhow!({ causes }.join(": "))
}
