//! One game between two players.

use std::{
    str::FromStr,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use gomoku_engine::{Engine, Level, Limits, training::Model};
use gomoku_rules::{Point, Position};

use super::process::Process;
use crate::files::load_model;

/// A game this long is drawn, as in Gomocup's renju league.
const MAX_MOVES: usize = 200;

#[derive(Clone)]
pub enum Player {
    Program(String),
    Level(Level),
    Weights(&'static Model),
}

impl FromStr for Player {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(match text.split_once(':') {
            Some(("level", number)) => {
                Self::Level(Level::new(number.parse()?).context("levels run from 1 to 8")?)
            }
            Some(("weights", path)) => Self::Weights(load_model(path.as_ref())?),
            _ => Self::Program(text.to_owned()),
        })
    }
}

type Mover = Box<dyn FnMut(&Position) -> Result<Point>>;

impl Player {
    fn start(&self, position: &Position, time: Duration) -> Result<Mover> {
        Ok(match *self {
            Self::Program(ref program) => {
                let mut process = Process::start(program, position, time)?;
                Box::new(move |position| process.choose(position, time))
            }
            Self::Level(level) => {
                let mut engine = Engine::new();
                let seed = fastrand::u64(..);
                Box::new(move |position| engine.reply(position, level, seed).context("no move"))
            }
            Self::Weights(model) => {
                let mut engine = Engine::with_model(model);
                Box::new(move |position| {
                    let report = engine.search(position, Limits::default().time(time));
                    Ok(report.context("no move")?.best)
                })
            }
        })
    }
}

/// How a game went. The arrays are by player.
#[derive(Default)]
pub struct GameResult {
    /// The first player's half points.
    pub points: u8,
    pub moves: [u32; 2],
    pub time: [Duration; 2],
    /// The illegal move or crash that ended the game.
    pub fault: Option<String>,
}

/// Plays on from `position`, with the player at index `next` to move.
pub fn play(
    players: [&Player; 2],
    mut position: Position,
    mut next: usize,
    times: [Duration; 2],
) -> Result<GameResult> {
    let mut movers =
        [players[0].start(&position, times[0])?, players[1].start(&position, times[1])?];
    let mut result = GameResult { points: 1, ..GameResult::default() };
    while position.verdict().is_none() && position.moves().len() < MAX_MOVES {
        let started = Instant::now();
        let moved = movers[next](&position).and_then(|point| Ok(position.play(point)?));
        result.time[next] += started.elapsed();
        result.moves[next] += 1;
        if let Err(fault) = moved {
            let fault =
                Some(format!("player {}: {fault:#}, after {:?}", next + 1, position.moves()));
            return Ok(GameResult { points: [0, 2][next], fault, ..result });
        }
        if position.winner().is_some() {
            result.points = [2, 0][next];
        }
        next = 1 - next;
    }
    Ok(result)
}
