//! What is printed: answers on standard output, and messages on standard error.

use std::io::{self, Write};

use gameproof_certificates::printable;
use gameproof_checkers::Accepted;
use gameproof_engine::{Answer, Error, ErrorKind};
use serde_json::{Value, json};

/// An exit status: 0 done; 1 rejected or refuted; 2 bad usage or input; 3 a limit was reached.
pub type Status = u8;
pub const DONE: Status = 0;
/// The answer refutes what the user gave.
pub const REFUTED: Status = 1;

/// Labelled lines for a person to read. A line without a label is printed as it is.
pub type Fields = Vec<(&'static str, String)>;

/// What a command makes of an answer.
#[derive(Default)]
pub struct Shown {
    pub fields: Fields,
    /// What `--json` gives beyond the answer's own fields.
    pub more: Vec<(&'static str, Value)>,
    pub status: Status,
}

impl From<Fields> for Shown {
    fn from(fields: Fields) -> Shown {
        Shown { fields, ..Shown::default() }
    }
}

impl Shown {
    pub fn refuted_if(self, is_refuted: bool) -> Shown {
        Shown { status: if is_refuted { REFUTED } else { DONE }, ..self }
    }

    pub fn with(mut self, key: &'static str, value: Value) -> Shown {
        self.more.push((key, value));
        self
    }

    pub fn json(self, of: &Answer) -> Value {
        let mut object = of.to_json();
        self.more.into_iter().for_each(|(key, value)| object[key] = value);
        object
    }

    pub fn text(self, of: &Answer) -> String {
        answer(self.fields, of.certified.as_ref().map(|certified| &certified.verdict))
    }
}

/// Prints a line of an answer.
pub fn line(text: &str) -> Result<(), Error> {
    let mut out = io::stdout().lock();
    let written = writeln!(out, "{}", printable(text)).and_then(|()| out.flush());
    // A reader such as `head` has all that it wants, and needs no message.
    if written.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        std::process::exit(2);
    }
    written.map_err(|error| Error::new(ErrorKind::Io, format!("cannot write the answer: {error}")))
}

/// Prints a message. There is nobody to tell if that fails.
pub fn remark(text: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(text));
}

/// An answer for a person, with what the checker said of it.
pub fn answer(mut fields: Fields, verdict: Option<&Accepted>) -> String {
    match verdict {
        Some(verdict) => fields.extend([
            ("statement", verdict.statement.clone()),
            ("proof", format!("accepted by {}", checker_in_words(verdict.checker))),
            ("result hash", verdict.result_hash.to_string()),
        ]),
        None => fields.push(("proof", "unchecked".to_string())),
    }
    aligned(&fields)
}

pub fn checker_in_words(checker: &str) -> &'static str {
    if checker == gameproof_experiments::verified::PROGRAM { "the verified checker" } else { "the independent checker" }
}

/// The fields that every checked answer has.
pub fn verdict_as_json(Accepted { statement, theorems, claim_hash, result_hash, checker, .. }: &Accepted) -> Value {
    json!({
        "checked": true, "checker": checker, "statement": statement, "theorems": theorems,
        "claim_hash": claim_hash, "result_hash": result_hash,
    })
}

pub fn aligned(fields: &Fields) -> String {
    let width = fields.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
    let lines = fields
        .iter()
        .map(|(label, text)| if label.is_empty() { text.clone() } else { format!("{label:width$}  {text}") });
    lines.collect::<Vec<_>>().join("\n")
}

/// Reports a failure, as JSON too if asked, and returns its exit status.
pub fn failure(error: &Error, json: bool) -> Status {
    let excerpt =
        error.place().map(|place| place.excerpt.lines().map(|line| format!("\n    {line}")).collect::<String>());
    remark(&format!("error: {error}{}", excerpt.unwrap_or_default()));
    if json {
        // The failure may be that standard output is closed.
        let _ = line(&json!({"error": as_json(error)}).to_string());
    }
    match error.kind() {
        ErrorKind::Rejected => 1,
        ErrorKind::Limit | ErrorKind::Unknown => 3,
        _ => 2,
    }
}

fn as_json(error: &Error) -> Value {
    let mut object = error.exceeded().map_or(json!({}), |exceeded| json!(exceeded));
    (object["kind"], object["message"]) = (json!(error.kind()), json!(error.to_string()));
    if let Some(place) = error.place() {
        (object["line"], object["column"]) = (json!(place.line), json!(place.column));
    }
    object
}

/// The worse of two statuses. A rejection says the most, so nothing hides it.
pub fn worse(a: Status, b: Status) -> Status {
    if a == 1 || b == 1 { 1 } else { a.max(b) }
}
