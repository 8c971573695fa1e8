//! What takes days, on a clock that the tests move. The rest is tested over HTTP, in `tests/api`.
#![allow(clippy::unwrap_used)]

use std::num::NonZeroUsize;

use gomoku_engine::Level;
use gomoku_rules::{Deadlines, Reason, Start, referee::Terms};
use tokio_util::sync::CancellationToken;

use super::{
    command::{Command, Target},
    create::{NewGame, SeatSpec},
    *,
};
use crate::{
    db::sql,
    players::{Caller, Name},
    shares::ClientId,
};

const IDLE: Duration = Duration::from_hours(14 * 24);

#[tokio::test]
async fn a_rated_game_that_is_left_for_two_weeks_is_lost() {
    let (db, _folder) = Database::temporary().await;
    let (clock, advance) = Clock::manual();
    let players = Players::new(db.clone(), true);
    let stats = Stats::new(db.clone(), players.clone());
    let ai = Ai::start(1, NonZeroUsize::MIN, clock.clone()).unwrap();
    let streams = Streams::new(1, CancellationToken::new());
    let games = Games::start(Parts {
        db: db.clone(),
        players: players.clone(),
        stats: stats.clone(),
        ai,
        streams,
        clock,
        rated_idle: IDLE,
        outbox: None,
    })
    .unwrap();

    db.execute(sql!("INSERT INTO players (id, key, name, registered, created_at) VALUES (1, 'ana', 'Ana', TRUE, 0)")).await.unwrap();
    let ana: Name = "Ana".parse().unwrap();
    let player = players.get(&ana).await.unwrap().identity;
    let caller = Caller { player: Some(player), suspended: false, allow_guests: true };
    let request = Request {
        caller,
        client: ClientId(0),
        idempotency: None,
        version: None,
        respond_async: false,
    };
    let new = NewGame {
        start: StartPosition { start: Start::default(), moves: Vec::new() },
        terms: Terms::default(),
        deadlines: Deadlines::default(),
        seats: [SeatSpec::Person(None), SeatSpec::Ai(Level::MIN.into())],
        seed: None,
        rated: true,
        public: false,
    };
    let id = games.create(&request, &new).await.unwrap().game.id;
    let centre =
        Command::Move { target: Target::Point("h8".parse().unwrap()), color: None, ply: None };
    games.command(id, &request, &centre).await.unwrap();

    for (wait, reason) in [
        (IDLE.saturating_sub(Duration::from_millis(1)), None),
        (Duration::from_millis(1), Some(Reason::Timeout)),
    ] {
        advance(wait);
        games.end_overdue_games().await.unwrap();
        let stored = games.store.game(id).await.unwrap().unwrap();
        assert_eq!(stored.play.outcome().map(|outcome| outcome.reason), reason);
    }
    assert!(
        stats.record(&ana).await.unwrap().ratings.values().all(|rating| rating.current.games == 1)
    );
    assert!(games.game(id).await.unwrap().rating_changes.unwrap()[0] < -100.0);
}
