//! Games from files, and the other slow work that is not the AI's.

use std::{sync::Arc, time::Duration};

use bytes::Bytes;
use gomoku_engine::Level;
use gomoku_records::{ReadOptions, Reading, Record};
use gomoku_rules::{Color, Terms};

use super::{App, Caller, Error, Request, Result};
use crate::{
    model::{Answer, Effect, Game, Holder, Status},
    store::Change,
};

/// Fewer bytes than any reader gets through in a millisecond.
const BYTES_PER_MS: usize = 16 << 10;
/// More than it takes to read a small file, or to draw SVG or text.
const SMALL_JOB: Duration = Duration::from_millis(10);
/// About what a PNG of a full board takes.
const RASTER_JOB: Duration = Duration::from_millis(200);

pub struct Import {
    pub file: Bytes,
    pub options: ReadOptions,
    /// The side that the AI is to play on with.
    pub ai: Option<(Color, Level)>,
    pub public: bool,
}

impl App {
    pub async fn import(&self, request: &Request, import: &Import) -> Result<Answer> {
        request.caller.ensure_welcome()?;
        self.transact(request, async || {
            let (file, options) = (import.file.clone(), import.options);
            let effort = SMALL_JOB + Duration::from_millis((file.len() / BYTES_PER_MS) as u64);
            let read = move |(): &mut ()| gomoku_records::read(&file, &options);
            let Reading { record, mut warnings, .. } = self.files.run(effort, read).await??;

            let ai = import.ai.filter(|_| record.result().is_none());
            if ai != import.ai {
                warnings.push("The game is over, so the AI has no seat in it.".into());
            }
            let holders = self.import_holders(&request.caller, &record, ai);
            let game =
                Game { imported: true, public: import.public, ..Game::new(play(record)?, holders) };
            let answer = match game.status() {
                Status::Finished => Answer::new(Arc::new(game), Effect::Created),
                _ => self.launch(&request.caller, game).await?,
            };
            let change = Change { created: Some(Arc::clone(&answer.game)), ..Change::default() };
            Ok((change, Answer { warnings, ..answer }))
        })
        .await
    }

    /// Runs `draw` off the threads that serve requests.
    pub async fn picture<T: Send + 'static>(
        &self,
        is_raster: bool,
        draw: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        self.files.run(if is_raster { RASTER_JOB } else { SMALL_JOB }, |()| draw()).await
    }

    /// The file's names are only labels. Where guests may not play, the caller takes on the AI.
    fn import_holders(
        &self,
        caller: &Caller,
        record: &Record,
        ai: Option<(Color, Level)>,
    ) -> [Holder; 2] {
        Color::ALL.map(|color| match (ai, &caller.player) {
            (Some((side, level)), _) if side == color => Holder::Ai(level),
            (Some(_), Some(player)) if !self.policy.guests => Holder::Registered(player.clone()),
            _ => record.names[color.index()].clone().map_or(Holder::Nameless, Holder::Labelled),
        })
    }
}

fn play(record: Record) -> Result<gomoku_rules::Game> {
    match record.result() {
        Some(ending) => Ok(gomoku_rules::Game::concluded(record.position, ending.winner)),
        None => gomoku_rules::Game::new(record.position, Terms::default()).map_err(Error::invalid),
    }
}
