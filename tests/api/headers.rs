//! Headers as proxies and libraries really send them.

use tokio::io::AsyncReadExt;

use crate::harness::*;

#[tokio::test]
async fn head_on_a_stream_ends_at_its_headers_and_frees_the_connection() {
    let server = Server::start().await;
    let events = server.create(people()).await.path("/events");
    let mut socket = server
        .raw(&format!(
            "HEAD {events} HTTP/1.1\r\nhost: test\r\n\r\nGET /health HTTP/1.1\r\nhost: test\r\nconnection: close\r\n\r\n"
        ))
        .await;
    let mut answers = String::new();
    tokio::time::timeout(PATIENCE, socket.read_to_string(&mut answers)).await.unwrap().unwrap();
    let (head, next) = answers.split_once("\r\n\r\n").unwrap();
    assert!(head.contains("text/event-stream"), "{head}");
    assert!(next.starts_with("HTTP/1.1 200") && next.contains(r#""status":"ok""#), "{next}");
}

#[tokio::test]
async fn a_type_with_no_quality_is_not_acceptable() {
    let server = Server::start().await;
    let game = server.create(people()).await;
    for accept in ["text/plain;q=0", "text/*;q=0, */*;q=0.1"] {
        assert_eq!(game.by(&server.header("accept", accept)).get().await, game.created);
    }
}

#[tokio::test]
async fn a_proxys_own_credentials_are_no_token() {
    let server = Server::start().await;
    let behind_a_proxy = server.header("authorization", "Basic YW5hOnNlY3JldA==");
    behind_a_proxy.create(json!({})).await.play("h8").await;
    behind_a_proxy.get("/me").await.refused(401, "token_required");
}

#[tokio::test]
async fn a_quoted_idempotency_key_is_the_same_key() {
    let server = Server::start().await;
    let bare = server.header("idempotency-key", "key").create(people()).await;
    assert_eq!(server.header("idempotency-key", "\"key\"").create(people()).await.id, bare.id);
}

#[tokio::test]
async fn a_compressed_body_is_refused_as_such() {
    let server = Server::start().await;
    for path in ["/games", "/games/import"] {
        let reply =
            server.header("content-encoding", "GZip").send("POST", path, [0x1f, 0x8b, 8]).await;
        assert!(reply.refused(415, "unsupported_encoding").contains("GZip"));
    }
    server.header("content-encoding", "identity").create(people()).await;
}
