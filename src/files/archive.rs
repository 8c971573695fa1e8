//! From a file of many games to an archive.

use std::{collections::HashMap, sync::Arc, time::Duration};

use bytes::Bytes;
use gomoku_records::{Format, ReadError, ReadOptions, Reading, Record};
use gomoku_rules::Timestamp;

use super::{
    Error, Files,
    import::{imported_game, reading_time},
};
use crate::{
    digest::Digest,
    games::{self, ArchiveEntry, Game, Snapshot},
    players::{self, Identity, Player},
    shares::ClientId,
};

/// How many games one file may add to an archive.
pub const MAX_GAMES: usize = 2_000;
/// About what it takes to replay and store a game, for each byte that a file gives it.
const TIME_PER_KB: Duration = Duration::from_micros(500);

/// What has become of a file's games.
pub struct Archived {
    /// With their warnings.
    pub games: Vec<(Arc<Snapshot>, Vec<String>)>,
    pub refused: Vec<Refused>,
}

pub struct Refused {
    /// Its place in the file, from 1.
    pub game: usize,
    pub detail: String,
}

/// A file's games as they are to be stored.
#[derive(Default)]
struct Prepared {
    entries: Vec<ArchiveEntry>,
    /// For each of `entries`.
    warnings: Vec<Vec<String>>,
    refused: Vec<Refused>,
    /// How often each record has come so far. Short games do get played twice.
    repeats: HashMap<String, usize>,
}

impl Files {
    pub(super) async fn archive(
        &self,
        client: ClientId,
        maker: &Player,
        file: Bytes,
        options: ReadOptions,
        public: bool,
    ) -> Result<Archived, Error> {
        let identity = maker.identity.clone();
        if maker.suspended {
            return Err(games::Error::from(players::Error::Suspended(identity.name)).into());
        }
        let kilobytes = u32::try_from(file.len() >> 10).unwrap_or(u32::MAX);
        let cost = reading_time(&file) + TIME_PER_KB * kilobytes;
        let now = self.clock.now();
        let prepare = move |(): &mut ()| -> Result<_, ReadError> {
            let mut prepared = Prepared::default();
            let mut readings = gomoku_records::read_all(&file, &options, MAX_GAMES)?;
            // A file that is one unreadable game may well be no game file at all.
            if readings.len() == 1
                && let Some(Err(error)) = readings.pop_if(|reading| reading.is_err())
            {
                return Err(error);
            }
            for (game, reading) in (1..).zip(readings) {
                let added = reading
                    .map_err(Error::Unreadable)
                    .and_then(|reading| prepared.add(reading, &identity, public, now));
                if let Err(error) = added {
                    prepared.refused.push(Refused { game, detail: error.to_string() });
                }
            }
            Ok((prepared.entries, prepared.warnings, prepared.refused))
        };
        let (entries, warnings, refused) = self.readers.run(client, cost, prepare).await??;
        let games = self.games.archive(maker.id(), &entries).await?;
        Ok(Archived { games: games.into_iter().zip(warnings).collect(), refused })
    }
}

impl Prepared {
    fn add(
        &mut self,
        Reading { record, warnings, .. }: Reading,
        maker: &Identity,
        public: bool,
        now: Timestamp,
    ) -> Result<(), Error> {
        let fingerprint = self.fingerprint(&record)?;
        let mut game = imported_game(record, [None, None], now)?;
        if game.is_live() {
            game.play.annul().map_err(games::Error::from)?;
        }
        let game = Game { archived: true, public, created_by: Some(maker.clone()), ..game };
        self.entries.push(ArchiveEntry { game: Snapshot::new(game), fingerprint });
        self.warnings.push(warnings);
        Ok(())
    }

    /// It is of the game and not of the file, so a file that has grown adds only its new games.
    fn fingerprint(&mut self, record: &Record) -> Result<Digest, Error> {
        let content = Digest::of([record.write(Format::Sgf)?.as_bytes()]);
        let repeats = self.repeats.entry(content.short().to_owned()).or_default();
        *repeats += 1;
        Ok(Digest::of([content.short(), &repeats.to_string()].map(str::as_bytes)))
    }
}
