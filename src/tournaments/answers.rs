//! A tournament's JSON can run to megabytes, so clients share the memory and the time that it takes.

use std::{
    io,
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use bytes::Bytes;

use super::{Error, Result, Tournament, Tournaments, store};
use crate::{
    games::TournamentId,
    shares::{
        ClientId, Lease, Quota,
        workers::{Options, WorkerPool},
    },
};

/// What the answers that are being made or read may hold between them.
pub const ANSWER_BYTES: usize = 64 << 20;
/// What the event streams may hold between them, beyond what a game's would.
pub const STREAM_BYTES: usize = 256 << 20;
/// No game's event is larger.
const SMALL_EVENT_BYTES: usize = 64 << 10;
/// About what an entrant takes in a round's pairings. Their standing takes two.
const ENTRY_BYTES: usize = 100;
const ENTRY_TIME: Duration = Duration::from_micros(1);

#[derive(Clone)]
pub struct Answers {
    unsent: Quota,
    streamed: Quota,
    last_first_event: Arc<Mutex<Bytes>>,
    workers: Arc<WorkerPool<()>>,
}

/// One stream's share of the memory, which is as large as its largest event.
pub struct StreamShare {
    lease: Lease,
    covered: usize,
}

impl Answers {
    pub fn start() -> io::Result<Self> {
        Ok(Self {
            unsent: Quota::new(ANSWER_BYTES, 1),
            streamed: Quota::new(STREAM_BYTES, 1),
            last_first_event: Arc::default(),
            workers: WorkerPool::start(&Options::new("tournaments", 1, 1))?,
        })
    }

    pub fn stream_share(&self, client: ClientId) -> StreamShare {
        StreamShare { lease: self.streamed.lease(client), covered: SMALL_EVENT_BYTES }
    }

    /// Lets followers who come one after another hold one copy of their first event.
    pub fn intern(&self, first_event: Bytes) -> Bytes {
        let mut last = self.last_first_event.lock().unwrap_or_else(PoisonError::into_inner);
        if *last != first_event {
            *last = first_event;
        }
        last.clone()
    }

    /// It is never refused, as a command may have taken effect by now.
    pub async fn render<T: Send + 'static>(
        &self,
        client: ClientId,
        tournament: Tournament,
        render: fn(&Tournament) -> T,
    ) -> Result<T> {
        let entries = entries(tournament.entrants.len(), tournament.rounds.len());
        let estimate = ENTRY_TIME * u32::try_from(entries).unwrap_or(u32::MAX);
        Ok(self.workers.run_promised(client, estimate, move |()| render(&tournament)).await?)
    }
}

impl StreamShare {
    /// Grows to hold an event of this size, unless its client has had their share.
    pub fn grow_to(&mut self, bytes: usize) -> bool {
        if bytes > self.covered && self.lease.grow(bytes - self.covered) {
            self.covered = bytes;
        }
        bytes <= self.covered
    }
}

impl Tournaments {
    /// Takes the memory for an answer before the tournament is loaded, or anything is changed.
    pub(super) async fn make_room(&self, client: ClientId, id: TournamentId) -> Result<Lease> {
        let progress = store::lists::progress_of(&self.db, id).await?;
        let progress = progress.ok_or_else(|| Error::NotFound(id.to_string()))?;
        let mut lease = self.answers.unsent.lease(client);
        if lease.grow(ENTRY_BYTES * entries(progress.entrants, progress.round)) {
            Ok(lease)
        } else {
            Err(Error::TooManyAnswers)
        }
    }
}

const fn entries(entrants: usize, rounds: usize) -> usize {
    entrants * (rounds + 2)
}

#[cfg(test)]
#[allow(clippy::unwrap_used)]
mod tests {
    use super::*;

    #[test]
    fn only_equal_first_events_are_shared() {
        let answers = Answers::start().unwrap();
        let [one, same, other] =
            ["one", "one", "two"].map(|event| answers.intern(event.to_owned().into()));
        assert_eq!(one.as_ptr(), same.as_ptr());
        assert_eq!([same, other], ["one", "two"]);
    }

    #[test]
    fn a_client_who_has_had_their_share_can_still_follow_a_small_tournament() {
        let answers = Answers::start().unwrap();
        let mut large = answers.stream_share(ClientId(1));
        for _ in 0..2 {
            assert!(large.grow_to(SMALL_EVENT_BYTES + STREAM_BYTES / 2));
        }
        let mut next = answers.stream_share(ClientId(1));
        assert!(next.grow_to(SMALL_EVENT_BYTES));
        assert!(!next.grow_to(SMALL_EVENT_BYTES + 1));
        assert!(answers.stream_share(ClientId(2)).grow_to(SMALL_EVENT_BYTES + 1));
        drop(large);
        assert!(next.grow_to(SMALL_EVENT_BYTES + 1));
    }
}
