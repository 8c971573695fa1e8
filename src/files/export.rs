//! From games to files.

use bytes::Bytes;
use futures_util::Stream;
use gomoku_records::{Ending, Format, Record};
use gomoku_rules::Color;

use super::{Error, Files};
use crate::{
    games::{self, Game, GameFilter, GameId, Holder, Snapshot, Status},
    http::json::Time,
    players::PlayerId,
    shares::ClientId,
};

impl Files {
    pub(super) async fn export(&self, id: GameId, format: Format) -> Result<String, Error> {
        let game = self.games.game(id).await?;
        Ok(record(&game).write(format)?)
    }

    /// One SGF file, of the listed games that are finished or in an archive.
    pub(super) fn export_all(
        &self,
        client: ClientId,
        viewer: Option<PlayerId>,
        mut filter: GameFilter,
    ) -> impl Stream<Item = games::Result<Bytes>> + use<> {
        // An archive's game with no result is aborted, and only its maker's own list is searched for those.
        if !filter.with_imports {
            filter.status.get_or_insert(Status::Finished);
        }
        self.games.whole_list(client, viewer, filter, |game: &Snapshot| {
            let is_wanted = game.status() == Status::Finished || game.archived;
            is_wanted.then(|| record(game).write(Format::Sgf).expect("SGF holds any game").into())
        })
    }
}

/// What a file can hold of the game.
fn record(game: &Game) -> Record {
    let holders = Color::ALL.map(|color| game.holder(game.play.seat_of(color)));
    let mut record = Record::new(game.play.position().clone());
    record.names = holders.map(Holder::display_name);
    record.programs = holders.map(|holder| holder.ai().is_some());
    record.ending = game.play.outcome().map(|outcome| Ending {
        winner: outcome.winner.map(|seat| game.play.color_of(seat)),
        reason: outcome.reason,
    });
    record.termination = game.source.termination;
    record.info.clone_from(&game.source.info);
    if !game.imported {
        record.info.date = Some(format!("{:.10}", Time(game.created_at).to_string()));
    }
    record
}
