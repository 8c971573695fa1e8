//! From a file to a game.

use std::time::Duration;

use bytes::Bytes;
use gomoku_engine::Level;
use gomoku_records::{ReadOptions, Reading, Record};
use gomoku_rules::{Color, Terms};

use super::{Error, Files, SMALL_TASK};
use crate::{
    games::{self, Answer, Game, Holder, Request},
    players::Caller,
    shares::ClientId,
};

/// Fewer bytes than any reader gets through in a millisecond.
const BYTES_PER_MS: usize = 16 << 10;

#[derive(Clone, Copy)]
pub struct ImportOptions {
    pub read: ReadOptions,
    /// The side that the AI is to play on with.
    pub ai: Option<(Color, Level)>,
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
            let Reading { record, mut warnings, .. } =
                self.read(request.client, file.clone(), options.read).await?;
            let mut ai = options.ai;
            if record.result().is_some() && ai.take().is_some() {
                warnings.push("The game is over, so the AI has no seat in it.".into());
            }
            let holders = holders(&request.caller, &record, ai);
            let game = Game {
                imported: true,
                public: options.public,
                ..Game::new(play(record)?, holders, now)
            };
            Ok((game, warnings))
        };
        self.games.add(request, make).await
    }

    async fn read(
        &self,
        client: ClientId,
        file: Bytes,
        options: ReadOptions,
    ) -> Result<Reading, Error> {
        let cost = SMALL_TASK + Duration::from_millis((file.len() / BYTES_PER_MS) as u64);
        Ok(self
            .readers
            .run(client, cost, move |()| gomoku_records::read(&file, &options))
            .await??)
    }
}

/// The file's names are only labels. Where guests may not play, the caller takes on the AI.
fn holders(caller: &Caller, record: &Record, ai: Option<(Color, Level)>) -> [Holder; 2] {
    Color::ALL.map(|color| match (ai, &caller.player) {
        (Some((side, level)), _) if side == color => Holder::Ai(level),
        (Some(_), Some(player)) if !caller.allow_guests => Holder::Registered(player.clone()),
        _ => record.names[color.index()].clone().map_or(Holder::Nameless, Holder::Labelled),
    })
}

fn play(record: Record) -> games::Result<gomoku_rules::Game> {
    match record.result() {
        Some(ending) => Ok(gomoku_rules::Game::concluded(record.position, ending.winner)),
        None => gomoku_rules::Game::new(record.position, Terms::default())
            .map_err(games::Error::invalid),
    }
}
