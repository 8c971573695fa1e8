use tokio::io::AsyncReadExt;

use crate::harness::*;

#[tokio::test]
async fn a_stream_gives_the_game_at_once_and_after_each_change() {
    let server = Server::start().await;
    let game = server.create(people()).await;
    let mut events = game.events().await;
    assert_eq!(events.next().await, game.created);
    for (route, body) in [
        ("moves", json!({"point": "h8"})),
        ("undo", json!({})),
        ("draw", json!({})),
        ("resign", json!({})),
        ("rematch", json!({})),
    ] {
        game.send(route, body).await;
        game.place("z99").await;
        let event = events.next().await;
        assert_eq!(event, game.get().await);
        assert_eq!(points(&event).len(), usize::from(route == "moves"));
    }
}

#[tokio::test]
async fn a_client_that_reconnects_gets_the_current_game() {
    let server = Server::start().await;
    let game = server.create(people()).await;
    let mut events = game.events().await;
    let seen = game.play("h8").await;
    events.reach(&seen).await;
    drop(events);
    let current = game.play("h9 i9").await;

    // `EventSource` names the last version that it saw. Whether that is behind, current, or ahead
    // as after a restored backup, the stream starts with the game as it stands and replays nothing.
    let mut streams = Vec::new();
    for last_seen in [&seen["version"], &current["version"], &json!(1000)] {
        let client = server.header("last-event-id", &last_seen.to_string());
        let mut events = game.by(&client).events().await;
        assert_eq!(events.next().await, current);
        streams.push(events);
    }
    let next = game.play("j9").await;
    for mut events in streams {
        assert_eq!(events.next().await, next);
    }
}

#[tokio::test]
async fn a_silent_stream_is_kept_alive() {
    let server = Server::start().await;
    let mut events = server.create(people()).await.events().await;
    events.next().await;
    assert_eq!(events.next_block().await.unwrap(), ": keep-alive\n\n");
}

#[tokio::test]
async fn a_reader_that_stalls_holds_up_no_one_and_catches_up() {
    let server = Server::start().await;
    // A long game makes large events, which soon fill the stalled reader's buffers.
    let game = server.create(with(people(), json!({"size": 26, "moves": long_game()}))).await;
    let mut stalled =
        server.raw(&format!("GET {} HTTP/1.1\r\nhost: test\r\n\r\n", game.path("/events"))).await;
    let mut lively = game.events().await;
    for _ in 0..125 {
        lively.reach(&game.play("z26").await).await;
        lively.reach(&game.call("undo").await.ok()).await;
    }

    let mut received = Vec::new();
    while !received[received.len().saturating_sub(2 << 16)..]
        .windows(8)
        .any(|line| line == b"id: 251\n")
    {
        let mut chunk = (&mut stalled).take(1 << 16);
        assert!(
            tokio::time::timeout(PATIENCE, chunk.read_buf(&mut received)).await.unwrap().unwrap()
                > 0
        );
    }
}
