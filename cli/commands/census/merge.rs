//! `gameproof census merge`.

use std::path::PathBuf;

use gameproof_engine::request::Request;
use gameproof_engine::{Error, ErrorKind};
use serde_json::json;

use super::Showing;
use crate::asking::{self, Asking};
use crate::files;
use crate::report::Status;

/// Join the certificates of shards that hold every position once; the result hash is that of the whole census
#[derive(clap::Args)]
pub struct Arguments {
    /// Certificates of shards, in any order; a folder stands for its .jsonl and .jsonl.zst files
    #[arg(required = true, value_name = "FILE")]
    shards: Vec<PathBuf>,
    #[command(flatten)]
    showing: Showing,
    #[command(flatten)]
    asking: Asking,
}

pub fn run(Arguments { shards, showing, asking }: &Arguments) -> Result<Status, Error> {
    let mut paths = Vec::new();
    for path in shards {
        match files::certificates_at(path)? {
            found if found.is_empty() => {
                return Err(files::failed("merge", path, "it holds no .jsonl or .jsonl.zst file"));
            }
            found => paths.extend(found),
        }
    }
    let (mut kind, mut parameters) =
        ("census-merge", json!({"shards": Vec::from_iter(paths.iter().map(|path| path.to_string_lossy()))}));
    if asking.dry_run {
        // A plan holds no certificates, and the whole census makes the same claim.
        let of = Request::new(kind, parameters).read(&asking::context(), &asking.settings()?.limits)?.claim().claim;
        if !of["rules"].is_null() && asking.rules.rules()?.is_empty() {
            return Err(Error::new(ErrorKind::Input, "a plan needs the rules of these shards; give them with --rules"));
        }
        kind = "census";
        parameters =
            json!({"ruleset": of["ruleset"], "rows": of["rows"], "columns": of["columns"], "letters": of["letters"]});
    }
    asking.ask(kind, showing.added_to(parameters), |output| showing.fields(output, asking.style()))
}
