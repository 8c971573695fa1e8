//! What takes days, on a clock that the tests move, and races in an order that they fix. The rest is
//! tested over HTTP, in `tests/api`.
#![allow(clippy::unwrap_used)]

use std::num::NonZeroUsize;

use gomoku_engine::Level;
use gomoku_rules::{Deadlines, Reason, Start, referee::Terms};
use tokio_util::sync::CancellationToken;

use super::{
    command::{Command, Target},
    create::{NewGame, SeatSpec},
    listing::GameFilter,
    *,
};
use crate::{
    db::{Paging, sql},
    digest::Digest,
    http::idempotency::IdempotencyKey,
    players::{Caller, Identity, Name, PlayerId},
    shares::ClientId,
};

const IDLE: Duration = Duration::from_hours(14 * 24);

const ANA: PlayerId = PlayerId(1);

fn ana() -> Name {
    "Ana".parse().unwrap()
}

/// Gives a rated game against the AI, in which it is Ana's second turn.
async fn start(db: &Database, clock: Clock) -> (Games, Stats, GameId) {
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

    let register = sql!(
        "INSERT INTO players (id, key, name, registered, created_at) VALUES ($1, 'ana', 'Ana', TRUE, 0)",
        ANA
    );
    db.execute(register).await.unwrap();
    let new = NewGame {
        start: StartPosition { start: Start::default(), moves: Vec::new() },
        terms: Terms::default(),
        deadlines: Deadlines::default(),
        seats: [SeatSpec::Person(None), SeatSpec::Ai(Level::MIN.into())],
        seed: None,
        rated: true,
        public: false,
    };
    let id = games.create(&by_ana(), &new).await.unwrap().game.id;
    play(&games, id, "h8").await;
    (games, stats, id)
}

fn by_ana() -> Request {
    let player = Identity { id: ANA, name: ana(), private: false };
    Request {
        caller: Caller { player: Some(player), suspended: false, allow_guests: true },
        client: ClientId(0),
        idempotency: None,
        version: None,
        respond_async: false,
    }
}

fn move_to(point: &str) -> Command {
    Command::Move { target: Target::Point(point.parse().unwrap()), color: None, ply: None }
}

async fn play(games: &Games, id: GameId, point: &str) {
    games.command(id, &by_ana(), &move_to(point)).await.unwrap();
}

async fn set_private(db: &Database, private: bool) {
    db.execute(sql!("UPDATE players SET private = $1", private)).await.unwrap();
}

async fn is_listed_for_anyone(games: &Games) -> bool {
    let (filter, paging) = (GameFilter::default(), Paging::first(1));
    !games.store.listed(&filter, None, &paging).await.unwrap().items.is_empty()
}

#[tokio::test]
async fn a_rated_game_that_is_left_for_two_weeks_is_lost() {
    let (db, _folder) = Database::temporary().await;
    let (clock, advance) = Clock::manual();
    let (games, stats, id) = start(&db, clock).await;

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
        stats
            .record(&ana())
            .await
            .unwrap()
            .ratings
            .values()
            .all(|rating| rating.current.games == 1)
    );
    assert!(games.game(id).await.unwrap().rating_changes.unwrap()[0] < -100.0);
}

#[tokio::test]
async fn a_game_that_ends_as_its_player_stops_being_private_is_listed() {
    let (db, _folder) = Database::temporary().await;
    let (clock, _) = Clock::manual();
    let (games, _, id) = start(&db, clock.clone()).await;
    set_private(&db, true).await;
    let loaded = games.game(id).await.unwrap();
    let (ending, _) = games.revise(&loaded, loaded.lapsed(clock.now() + IDLE).unwrap());

    set_private(&db, false).await;
    games.relist(ANA).await.unwrap();
    games.commit(ending).await.unwrap().unwrap();
    assert!(is_listed_for_anyone(&games).await);
}

#[tokio::test]
async fn a_relisting_that_a_later_one_overtakes_hides_nothing() {
    let (db, _folder) = Database::temporary().await;
    let (clock, advance) = Clock::manual();
    let (games, _, id) = start(&db, clock).await;
    set_private(&db, true).await;
    advance(IDLE);
    let loaded = games.game(id).await.unwrap();
    assert!(!is_listed_for_anyone(&games).await);

    set_private(&db, false).await;
    games.relist(ANA).await.unwrap();
    games.store.relist(vec![loaded]).await.unwrap();
    assert!(is_listed_for_anyone(&games).await);
}

#[tokio::test]
#[ignore = "needs GOMOKU_TEST_POSTGRES"]
async fn postgres_stores_a_move_with_its_receipt_though_the_game_is_rescheduled_meanwhile() {
    let db = Database::on_test_server().await;
    let (games, _, id) = start(&db, Clock::manual().0).await;
    let before = games.game(id).await.unwrap();
    // A batch of moves takes its snapshot, and then waits for the deadline to be cleared.
    let stall = "CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        WHILE current_query() LIKE 'WITH batch%' AND (SELECT deadline FROM games) IS NOT NULL LOOP
            PERFORM pg_sleep(0.01);
        END LOOP; RETURN NULL; END $$";
    db.execute(sql!(stall)).await.unwrap();
    let trigger = sql!("CREATE TRIGGER stall BEFORE UPDATE ON games EXECUTE FUNCTION stall()");
    db.execute(trigger).await.unwrap();

    let key = IdempotencyKey { key: Digest::of([]), content: Digest::of([]) };
    let request = Request { idempotency: Some(key), ..by_ana() };
    let command = move_to("a1");
    let reschedule = async {
        let stalled = sql!(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'"
        );
        while db.fetch(stalled.clone()).await.unwrap().is_empty() {}
        db.execute(sql!("UPDATE games SET deadline = NULL")).await.unwrap();
    };
    let (answer, ()) = tokio::join!(games.command(id, &request, &command), reschedule);
    assert_eq!(answer.unwrap().game.version, before.version + 1);
    assert_eq!(games.game(id).await.unwrap().version, before.version + 1);
}

/// A connection keeps its plans until the table is next analysed, however much it has grown.
#[tokio::test]
#[ignore = "needs GOMOKU_TEST_POSTGRES"]
async fn postgres_finds_a_game_among_many_by_plans_that_were_made_for_one() {
    const OTHERS: i64 = 5_000;
    let db = Database::on_test_server().await;
    let (games, _, id) = start(&db, Clock::manual().0).await;
    db.execute(sql!("ANALYZE")).await.unwrap();
    play(&games, id, "a1").await;

    let others = sql!(
        "INSERT INTO games (id, version, document) SELECT n, 1, '' FROM generate_series(1, $1) AS n",
        OTHERS
    );
    db.execute(others).await.unwrap();
    play(&games, id, "o15").await;

    // Nothing has run at the same time, so the pool has only this one connection.
    db.fetch(sql!("SELECT 1 FROM pg_stat_force_next_flush()")).await.unwrap();
    let read = sql!(
        "SELECT sum(pg_stat_get_tuples_returned(oid))::bigint AS read FROM pg_class WHERE relname LIKE 'games%'"
    );
    let read: i64 = db.fetch(read).await.unwrap()[0].get("read").unwrap();
    assert!((1..OTHERS / 10).contains(&read), "{read} rows were read");
}
