//! Why a certificate was not accepted.

use std::borrow::Cow;
use std::fmt;

use crate::Exceeded;

/// Why a certificate was not accepted, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    cause: Cause,
    message: String,
    line: Option<u64>,
}

/// The class of a [`Fault`]. Only `Broken` says that the certificate is wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// The named rule of the format does not hold.
    Broken(&'static str),
    /// The certificate uses something that a later version may define.
    Unknown,
    /// The budget ran out.
    Limit(Exceeded),
    /// The bytes could not be read.
    Unreadable,
}

impl Fault {
    fn new(cause: Cause, message: String) -> Fault {
        Fault(Box::new(Details { cause, message: printable(&message).into_owned(), line: None }))
    }

    /// The certificate breaks `rule`.
    #[cold]
    #[doc(hidden)]
    pub fn broken(rule: &'static str, message: impl Into<String>) -> Fault {
        Fault::new(Cause::Broken(rule), message.into())
    }

    /// The certificate names a `what` (a kind, a step, a ruleset) that is not known here.
    #[doc(hidden)]
    pub fn unknown(what: &str, name: &str) -> Fault {
        Fault::new(Cause::Unknown, format!("unknown {what} \"{}\"; a newer checker may know it", harmless(name)))
    }

    /// The certificate may be true, but is of a sort that this checker does not decide.
    #[doc(hidden)]
    pub fn gave_up(message: String) -> Fault {
        Fault::new(Cause::Unknown, message)
    }

    /// The bytes could not be read.
    #[doc(hidden)]
    pub fn unreadable(error: &std::io::Error) -> Fault {
        Fault::new(Cause::Unreadable, error.to_string())
    }

    /// Places the fault on a line, unless it has one already.
    #[doc(hidden)]
    pub fn at_line(mut self, line: u64) -> Fault {
        self.0.line.get_or_insert(line);
        self
    }

    /// The class of the fault.
    pub fn cause(&self) -> &Cause {
        &self.0.cause
    }

    /// The line at fault, counted from 1.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }
}

/// Unchecked text, made short and free of control characters, so that a message can quote it.
pub(crate) fn harmless(text: &str) -> String {
    text.chars().take(160).map(|c| if c == ' ' || c.is_ascii_graphic() { c } else { '?' }).collect()
}

/// Text that cannot steer a terminal. The escapes are those of JSON, so that JSON keeps its meaning.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers = |c: char| {
        c.is_control() && !matches!(c, '\n' | '\t') || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    if !text.contains(steers) {
        return text.into();
    }
    text.chars().map(|c| if steers(c) { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() }).collect()
}

impl From<Exceeded> for Fault {
    #[cold]
    fn from(exceeded: Exceeded) -> Fault {
        let message = exceeded.to_string();
        Fault::new(Cause::Limit(exceeded), message)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(line) = self.0.line {
            write!(out, "line {line}: ")?;
        }
        match self.0.cause {
            Cause::Broken(rule) => write!(out, "{} [{rule}]", self.0.message),
            _ => out.write_str(&self.0.message),
        }
    }
}

impl std::error::Error for Fault {}
