//! From a file to a game.

use std::time::Duration;

use bytes::Bytes;
use gomoku_engine::Strength;
use gomoku_records::{ReadOptions, Reading, Record};
use gomoku_rules::{
    Color, Timestamp,
    referee::{self, Terms},
};

use super::{Error, Files, SMALL_TASK};
use crate::{
    games::{self, Answer, Game, Holder, Request, Source},
    players::Caller,
};

/// Fewer bytes than any reader gets through in a millisecond.
const BYTES_PER_MS: usize = 16 << 10;

#[derive(Clone, Copy)]
pub struct ImportOptions {
    pub read: ReadOptions,
    /// The side that the AI is to play on with.
    pub ai: Option<(Color, Strength)>,
    pub public: bool,
}

impl Files {
    pub(super) async fn import(
        &self,
        request: &Request,
        file: &Bytes,
        options: ImportOptions,
    ) -> Result<Answer, Error> {
        request.caller.ensure_admitted().map_err(games::Error::from)?;
        let make = async |now| {
            let bytes = file.clone();
            let read = move |(): &mut ()| gomoku_records::read(&bytes, &options.read);
            let Reading { record, mut warnings, .. } =
                self.readers.run(request.client, reading_time(file), read).await??;
            let mut ai = options.ai;
            if record.result().is_some() && ai.take().is_some() {
                warnings.push("The game is over, so the AI has no seat in it.".into());
            }
            let game = imported_game(record, players_on(&request.caller, ai), now)?;
            Ok((Game { public: options.public, ..game }, warnings))
        };
        self.games.add(request, make).await
    }
}

pub fn reading_time(file: &[u8]) -> Duration {
    SMALL_TASK + Duration::from_millis((file.len() / BYTES_PER_MS) as u64)
}

/// A seat that `players` leaves empty has the file's name for it, which is only a label.
pub fn imported_game(
    record: Record,
    mut players: [Option<Holder>; 2],
    now: Timestamp,
) -> games::Result<Game> {
    let holders = Color::ALL.map(|color| {
        let label = record.names[color.index()].clone().map(Holder::Labelled);
        players[color.index()].take().or(label).unwrap_or(Holder::Nameless)
    });
    let source = Source { info: record.info.clone(), termination: record.termination };
    let play = match record.result() {
        Some(ending) => referee::Game::concluded(record.position, ending.winner),
        None => {
            referee::Game::new(record.position, Terms::default()).map_err(games::Error::invalid)?
        }
    };
    Ok(Game { imported: true, source, ..Game::new(play, holders, now) })
}

/// Who plays the game on, by colour. Where guests may not play, the caller takes on the AI.
fn players_on(caller: &Caller, ai: Option<(Color, Strength)>) -> [Option<Holder>; 2] {
    Color::ALL.map(|color| match (ai, &caller.player) {
        (Some((side, strength)), _) if side == color => Some(Holder::Ai(strength)),
        (Some(_), Some(player)) if !caller.allow_guests => Some(Holder::Registered(player.clone())),
        _ => None,
    })
}
