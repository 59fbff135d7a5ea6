//! A file of the lost states that took some work, from which a search that was killed goes on.
//!
//! It is a heading and then entries, which are only ever appended. Each entry has a check sum that also covers the rules,
//! the board and the lemmas, so a search passes over those of other searches, and any that are damaged.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use super::Task;
use super::keys::{Key, mixed};
use super::table::{Fact, Work};
use crate::foundation::{Error, ErrorKind, Result};
use crate::theories::rules::boards::stages::Setting;

const ENTRY_BYTES: usize = 32;
const HEADING: &[u8; ENTRY_BYTES] = b"gameproof checkpoint, version 1\n";

/// A state of less work is as quickly found again.
const WORTH_SAVING: Work = Work::of(8);
const FACTS_PER_BATCH: usize = 1 << 10;

pub(super) struct Checkpoint {
    path: PathBuf,
    file: File,
    /// A hash of all on which the meaning and the truth of a fact depend.
    context: u64,
}

fn failed(path: &Path, error: io::Error) -> Error {
    Error::new(ErrorKind::Io, format!("cannot keep a checkpoint in {}: {error}", path.display()))
}

/// The file, at its first entry.
fn opened(path: &Path) -> io::Result<File> {
    let (mut file, mut heading) = (File::options().read(true).append(true).create(true).open(path)?, Vec::new());
    if !file.metadata()?.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    (&file).take(ENTRY_BYTES as u64).read_to_end(&mut heading)?;
    if heading.is_empty() {
        file.write_all(HEADING)?;
    } else if heading != HEADING {
        return Err(io::Error::other("the file exists, and is not a checkpoint of this version"));
    }
    // A kill may have cut the last entry short.
    let length = file.metadata()?.len();
    file.set_len(length - length % ENTRY_BYTES as u64).map(|()| file)
}

impl Checkpoint {
    /// Opens or makes the file, and gives `restore` the facts that it has about this stage.
    pub fn open(
        path: &Path,
        setting: &Setting,
        task: &Task,
        mut restore: impl FnMut(&[Fact]) -> Result<()>,
    ) -> Result<Checkpoint> {
        // A false lemma must not outlive its file.
        let lemmas = Vec::from_iter(task.lemmas.iter().map(|(sum, first, wins)| (&sum.positions, first, wins)));
        let context = mixed([(setting.rules, &setting.ground.shape, lemmas)])[0];
        let checkpoint = Checkpoint { path: path.into(), file: opened(path).map_err(|it| failed(path, it))?, context };
        let (mut source, mut batch) = (BufReader::new(&checkpoint.file), Vec::new());
        loop {
            batch.clear();
            let limited = source.by_ref().take((FACTS_PER_BATCH * ENTRY_BYTES) as u64).read_to_end(&mut batch);
            if limited.map_err(|error| failed(path, error))? == 0 {
                return Ok(checkpoint);
            }
            restore(&Vec::from_iter(batch.as_chunks().0.iter().filter_map(|entry| checkpoint.fact(entry))))?;
        }
    }

    fn entry(&self, Fact { key, work, .. }: Fact) -> [u64; 4] {
        let words = [key.sum[0], key.sum[1], u64::from(key.star) << 8 | u64::from(work.0)];
        [words[0], words[1], words[2], mixed(words.into_iter().chain([self.context]))[0]]
    }

    fn fact(&self, entry: &[u8; ENTRY_BYTES]) -> Option<Fact> {
        let words: [u64; 4] = std::array::from_fn(|word| u64::from_le_bytes(entry.as_chunks().0[word]));
        let key = Key { sum: [words[0], words[1]], star: (words[2] >> 8) as u32 };
        Some(Fact { key, is_won: false, work: Work(words[2] as u8 & Work::MOST.0) })
            .filter(|&it| self.entry(it) == words)
    }

    pub fn save(&self, lost: &[Fact]) -> Result<()> {
        let words = lost.iter().filter(|fact| fact.work >= WORTH_SAVING).flat_map(|&fact| self.entry(fact));
        (&self.file).write_all(&Vec::from_iter(words.flat_map(u64::to_le_bytes))).map_err(|it| failed(&self.path, it))
    }
}
