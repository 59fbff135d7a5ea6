//! The lines of a kernel file: a word, then natural numbers, and then perhaps a text.

use std::fmt::{Display, Write};

use gameproof_certificates::Fault;
use num_bigint::{BigInt, Sign};

/// Lines, each with a line feed before it, so that the last one can still grow.
#[derive(Clone, Default)]
pub(crate) struct Lines(String);

impl Lines {
    /// Starts a line.
    pub fn line(&mut self, tag: &str) -> &mut Lines {
        self.0.extend(["\n", tag]);
        self
    }

    pub fn number(&mut self, number: impl Display) -> &mut Lines {
        write!(self.0, " {number}").expect("a string takes any text");
        self
    }

    pub fn numbers(&mut self, numbers: impl IntoIterator<Item = impl Display>) -> &mut Lines {
        numbers.into_iter().fold(self, Lines::number)
    }

    /// The integers 0, -1, 1, -2, 2, … are written 0, 1, 2, 3, 4, ….
    pub fn signed(&mut self, integer: &BigInt) -> &mut Lines {
        self.number(integer.magnitude() * 2u8 - u8::from(integer.sign() == Sign::Minus))
    }

    /// The length of the first list, the first, and then the second.
    pub fn two_lists(&mut self, first: &[u32], second: &[u32]) -> &mut Lines {
        self.number(first.len()).numbers(first).numbers(second)
    }

    /// Ends the line with a text.
    pub fn text(&mut self, text: &str) -> Result<(), Fault> {
        if !text.bytes().all(|c| c == b' ' || c.is_ascii_graphic()) {
            return Err(Fault::broken("spelling", "a text is not in printable ASCII"));
        }
        self.0.extend([" :", text]);
        Ok(())
    }

    pub fn append(&mut self, later: Lines) {
        self.0 += &later.0;
    }

    pub fn into_text(mut self) -> String {
        self.0.push('\n');
        self.0.remove(0);
        self.0
    }
}
