use futures_util::future::join_all;
use tokio::io::AsyncReadExt;

use crate::harness::*;

async fn answer_to(server: &Server, route: &str, headers_and_body: &str) -> String {
    let mut answer = String::new();
    let mut socket =
        server.raw(&format!("{route} HTTP/1.1\r\nhost: test\r\n{headers_and_body}")).await;
    tokio::time::timeout(PATIENCE, socket.read_to_string(&mut answer)).await.unwrap().unwrap();
    answer
}

/// How many of thirty requests get through, each sent by `client(its number)`.
async fn admitted(client: impl Fn(u8) -> Client) -> usize {
    let replies =
        join_all((0..30).map(client).map(async |client| client.get("/rules").await)).await;
    replies.iter().filter(|reply| reply.status == 200).count()
}

#[tokio::test]
async fn a_body_over_the_limit_is_refused_before_it_has_arrived() {
    let server = Server::start().await;
    server.send("POST", "/games", " ".repeat(65_536)).await.with_status(201);
    let chunk = format!("transfer-encoding: chunked\r\n\r\n10001\r\n{}", " ".repeat(65_537));
    for rest in ["content-length: 65537\r\n\r\n", "content-length: 99999999999\r\n\r\n", &chunk] {
        let answer = answer_to(&server, "POST /games", rest).await;
        assert!(answer.starts_with("HTTP/1.1 413") && answer.contains("65536 bytes"), "{answer}");
    }
}

#[tokio::test]
async fn deep_nesting_is_refused_but_brackets_in_a_name_are_not() {
    let server = Server::start().await;
    assert!(
        server
            .send("POST", "/games", "[".repeat(60_000))
            .await
            .refused(400, "malformed_json")
            .contains("16 levels")
    );
    server.create(json!({"black": {"name": format!("\\\"{}", "[".repeat(30))}})).await;
}

#[tokio::test]
async fn a_stalled_body_is_cut_off() {
    let server = Server::with_flags(&["--body-timeout", "1"]).await;
    for rest in ["content-length: 20\r\n\r\n{", "transfer-encoding: chunked\r\n\r\n1\r\n{"] {
        let answer = answer_to(&server, "POST /games", rest).await;
        assert!(
            answer.starts_with("HTTP/1.1 408") && answer.contains("request_timeout"),
            "{answer}"
        );
        assert!(answer_to(&server, "GET /rules", rest).await.starts_with("HTTP/1.1 200"));
    }
}

#[tokio::test]
async fn a_client_over_its_rate_cannot_escape_by_forging_its_address() {
    let server = Server::with_flags(&["--rate-limit", "1"]).await;
    assert!(
        (5..20).contains(
            &admitted(|n| server.header("x-forwarded-for", &format!("192.0.2.{n}"))).await
        )
    );
    let page = server.header("origin", "https://app.example");
    let replies = join_all((0..9).map(|_| page.get("/rules"))).await;
    let refusal = replies.iter().find(|reply| reply.status != 200).unwrap();
    refusal.refused(429, "rate_limited");
    assert!(
        refusal.headers.contains_key("retry-after")
            && refusal.headers.contains_key("access-control-allow-origin")
    );
    server.get("/health").await.ok();
}

#[tokio::test]
async fn a_trusted_proxy_is_believed_as_far_as_it_saw_for_itself() {
    let server =
        Server::with_flags(&["--rate-limit", "1", "--trusted-proxy", "127.0.0.1,10.0.0.0/8"]).await;
    let from = |hops: String| server.header("x-forwarded-for", &hops);
    assert_eq!(admitted(|n| from(format!("192.0.2.{n}, 10.1.1.1"))).await, 30);
    assert!(admitted(|n| from(format!("192.0.2.{n}, 198.51.100.1"))).await < 20);
    assert!(admitted(|n| from(format!("2001:db8::{n}"))).await < 20);
}

#[tokio::test]
async fn a_full_ai_queue_stores_nothing_and_holds_up_no_quick_level() {
    let server = Server::with_flags(&["--ai-threads", "1"]).await;
    let games = join_all((0..8).map(|_| server.create(json!({"white": {"ai_level": 8}})))).await;
    let quick = server.create(json!({})).await;
    let meanwhile = async {
        eventually("the queue fills", async || {
            server.metric("gomoku_ai_backlog_seconds").await > 1.0
        })
        .await;
        quick.play("h8").await;
    };
    let (replies, ()) =
        tokio::join!(join_all(games.iter().map(|game| game.place("a1"))), meanwhile);

    assert!(
        replies.iter().any(|reply| reply.status == 200)
            && replies.iter().any(|reply| reply.status != 200)
    );
    for (game, reply) in games.iter().zip(replies).filter(|(_, reply)| reply.status != 200) {
        assert!(
            reply.refused(503, "busy").contains("queue")
                && reply.headers.contains_key("retry-after")
        );
        assert_eq!(game.get().await, game.created);
    }
}

#[tokio::test]
async fn a_closed_stream_makes_room_for_another() {
    let server = Server::with_flags(&["--max-streams", "1"]).await;
    let game = server.create(json!({})).await;
    let events = game.events().await;
    server.get(&game.path("/events")).await.refused(503, "busy");
    drop(events);
    eventually("the stream is released", async || {
        server.metric("gomoku_event_streams").await < 1.0
    })
    .await;
    game.events().await.next().await;
}
