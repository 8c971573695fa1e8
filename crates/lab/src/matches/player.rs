//! Who plays in a match, and with what allowance.

use std::{num::NonZeroUsize, str::FromStr, time::Duration};

use anyhow::{Context, Result, bail};
use gomoku_engine::{
    Engine, Level, Limits, Strength,
    training::{Model, Params},
};
use gomoku_rules::{Point, Position};

use super::process::Process;
use crate::{files, params_file};

/// What a player may spend on one move. A level or a rating keeps to its own.
#[derive(Clone, Copy)]
pub enum Allowance {
    Time(Duration),
    Nodes(u64),
}

#[derive(Clone)]
pub enum Player {
    Program(String),
    Strength(Strength),
    /// This engine, with other weights, other search parameters or more threads.
    Variant {
        model: Option<&'static Model>,
        params: Box<Params>,
        threads: NonZeroUsize,
    },
}

impl FromStr for Player {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.split_once(':') {
            Some(("level", number)) => {
                let level = Level::new(number.parse()?).context("levels run from 1 to 8")?;
                Ok(Self::Strength(level.into()))
            }
            Some(("rating", number)) => Strength::from_rating(number.parse()?)
                .map(Self::Strength)
                .context("ratings run from 100 to 3000"),
            Some(("weights" | "params" | "threads", _)) => Self::variant(text),
            _ => Ok(Self::Program(text.to_owned())),
        }
    }
}

/// A player within one game.
pub type Mover = Box<dyn FnMut(&Position) -> Result<Point>>;

impl Player {
    fn variant(text: &str) -> Result<Self> {
        let mut model = None;
        let mut params = Params::default();
        let mut threads = NonZeroUsize::MIN;
        for part in text.split(',') {
            match part.split_once(':') {
                Some(("weights", path)) => model = Some(files::load_model(path.as_ref())?),
                Some(("params", path)) => {
                    params = params_file::parse(&files::read_text(path.as_ref())?)?;
                }
                Some(("threads", count)) => threads = count.parse()?,
                _ => bail!("{part:?} is not weights:FILE, params:FILE or threads:N"),
            }
        }
        Ok(Self::Variant { model, params: Box::new(params), threads })
    }

    /// A level or a rating varies its play by `seed`.
    pub fn start(&self, position: &Position, allowance: Allowance, seed: u64) -> Result<Mover> {
        Ok(match *self {
            Self::Program(ref program) => {
                let mut process = Process::start(program, position, allowance)?;
                Box::new(move |position| process.choose(position))
            }
            Self::Strength(strength) => {
                let mut engine = Engine::new();
                Box::new(move |position| {
                    engine.reply_at(position, strength, seed, Limits::default()).context("no move")
                })
            }
            Self::Variant { model, ref params, threads } => {
                let mut engine =
                    model.map_or_else(Engine::new, Engine::with_model).with_params(**params);
                let limits = match allowance {
                    Allowance::Time(time) => Limits::default().time(time),
                    Allowance::Nodes(nodes) => Limits::default().nodes(nodes),
                };
                Box::new(move |position| {
                    let report = engine.search(position, limits.clone().threads(threads));
                    Ok(report.context("no move")?.best)
                })
            }
        })
    }
}
