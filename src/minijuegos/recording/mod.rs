//! `--record`: a game, saved as a fixture.
//!
//! The transcript comes from playing the saved script on the saved files, so it is what a pipe gets
//! even if the game was played at a terminal.

mod case_files;

use std::cell::{OnceCell, RefCell};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::menu::{self, Setup};
use super::store::{Name, Saving, Snapshot, Store};
use crate::console::{self, Clock, Console, Effects, Script, Stage, Transcript};
use case_files::{CaseFiles, with_suffix};

pub struct Recording {
    /// The case's path, without a suffix.
    name: PathBuf,
    files: RefCell<CaseFiles>,
    setup: Setup,
    echo: bool,
    start: Snapshot,
}

impl Recording {
    /// Makes sure, before anybody plays, that the case can be saved and replaces nothing.
    pub fn begin(name: &Path, setup: Setup, echo: bool, store: &Store) -> Result<Self> {
        let files = CaseFiles::reserve(name).with_context(|| cannot_record(name))?;
        Ok(Self {
            name: name.into(),
            files: RefCell::new(files),
            setup,
            echo,
            start: store.snapshot(),
        })
    }

    /// Saves the game so far. Of all the players' records, it keeps only that of `player`.
    pub fn save(&self, script: &Script, player: Option<&Name>) -> Result<()> {
        let mut files = self.files.borrow_mut();
        let saved = files.save(|draft| self.write(draft, script, player));
        saved.with_context(|| cannot_record(&self.name))
    }

    /// Writes the case under the name `draft`.
    fn write(&self, draft: &Path, script: &Script, player: Option<&Name>) -> Result<()> {
        let data = with_suffix(draft, ".before");
        for (file, bytes) in self.start.files_for(player) {
            fs::create_dir_all(&data)?;
            fs::write(data.join(file), bytes)?;
        }
        let (input, mark) = (script.render(), script.clock_mark());
        let mut output = Vec::new();
        if let Err(error) = self.replay(&data, &input, &mark, &mut output) {
            let complaint = console::complaint("minijuegos", &error);
            fs::write(with_suffix(draft, ".status"), "1\n")?;
            fs::write(with_suffix(draft, ".err"), complaint)?;
        }
        fs::write(with_suffix(draft, ".args"), self.arguments(&mark))?;
        fs::write(with_suffix(draft, ".in"), input)?;
        fs::write(with_suffix(draft, ".out"), output)?;
        Ok(())
    }

    /// Does what [`Self::arguments`] ask for.
    fn replay(
        &self,
        data: &Path,
        mut input: &[u8],
        mark: &str,
        output: &mut Vec<u8>,
    ) -> Result<()> {
        let store = Store::open(data, Saving::Never, |_| {})?;
        let transcript = Transcript::from_flags(self.echo, false);
        let mut console = Console::new(&mut input, output, transcript);
        let mut stage = Stage::new(&mut console, Clock::from_flag(Some(mark)), Effects::NONE);
        let ending = menu::welcome(&mut stage, store, self.setup, &OnceCell::new());
        ending.and(console.flush())
    }

    fn arguments(&self, mark: &str) -> String {
        let Setup { seed, rival } = self.setup;
        let clock = match mark {
            Clock::MARK => String::new(),
            _ => format!("={mark}"),
        };
        let echo = if self.echo { "--echo\n" } else { "" };
        format!(
            "--data\n.\n--no-save\n--seed\n{seed}\n--rival\n{rival}\n--virtual-time{clock}\n{echo}"
        )
    }
}

fn cannot_record(name: &Path) -> String {
    format!("cannot record {}", name.display())
}
