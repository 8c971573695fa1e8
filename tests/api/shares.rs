//! A client who takes all that they can of something is refused, and the next one is served.

use std::cell::Cell;

use futures_util::future::join_all;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

use crate::harness::*;

const HEAVY: &str = "192.0.2.1";

async fn server(flags: &[&str]) -> Server {
    Server::with_flags(&[&["--trusted-proxy", "127.0.0.1", "--ai-threads", "2"], flags].concat())
        .await
}

fn heavy(server: &Server) -> Client {
    server.header("x-forwarded-for", HEAVY)
}

/// Starts a request of the heavy client's, which stays open.
async fn hold(server: &Server, route: &str, length: usize, body: &str) -> TcpStream {
    let headers = format!("host: test\r\nx-forwarded-for: {HEAVY}\r\ncontent-length: {length}");
    server.raw(&format!("{route} HTTP/1.1\r\n{headers}\r\n\r\n{body}")).await
}

async fn backlog_reaches(server: &Server, seconds: f64) {
    eventually("the queue fills", async || {
        server.metric("gomoku_ai_backlog_seconds").await >= seconds
    })
    .await;
}

#[tokio::test]
async fn analysis() {
    let server = server(&[]).await;
    let long = r#"{"size":20,"moves":"b2","time_ms":10000}"#;
    let _first = hold(&server, "POST /analysis", long.len(), long).await;
    backlog_reaches(&server, 1.0).await;
    heavy(&server).send("POST", "/analysis", long).await.refused(503, "busy");
    server.post("/analysis", json!({"time_ms": 20})).await.ok();
    assert!(server.metric("gomoku_ai_backlog_seconds").await > 1.0, "it waited for the long one");
}

#[tokio::test]
async fn the_ai() {
    let server = server(&[]).await;
    let deep = json!({"size": 20, "moves": "b2", "white": {"ai_level": 8}});
    let heavy = heavy(&server);
    let light = async {
        backlog_reaches(&server, 3.5).await;
        server.create(deep.clone()).await
    };
    let (replies, served) =
        tokio::join!(join_all((0..8).map(|_| heavy.post("/games", deep.clone()))), light);
    assert!(served.created["ai_move"].is_object());
    assert!(replies.iter().any(|reply| reply.status == 503));
}

#[tokio::test]
async fn pictures() {
    let server = server(&[]).await;
    let picture = server.create(with(people(), json!({"size": 26}))).await.path("/board.png");
    let heavy = heavy(&server);
    let refused = Cell::new(false);
    let flood = join_all((0..250).map(async |_| {
        loop {
            refused.set(heavy.get(&picture).await.status == 503 || refused.get());
        }
    }));
    let light = async {
        eventually("the heavy client is refused", async || refused.get()).await;
        join_all((0..3).map(async |_| server.get(&picture).await.status)).await
    };
    tokio::select! {
        statuses = light => assert_eq!(statuses, [200; 3]),
        _ = flood => unreachable!("it never ends"),
    }
}

#[tokio::test]
async fn uploads() {
    const FILE: usize = 8 << 20;
    let server = server(&[]).await;
    let most_of_a_file = " ".repeat(FILE - 1);
    let mut stalled = Vec::new();
    for _ in 0..8 {
        let mut socket = hold(&server, "POST /games/import", FILE, "").await;
        // The service hangs up on those that it refuses.
        let _ = socket.write_all(most_of_a_file.as_bytes()).await;
        stalled.push(socket);
    }
    let padded = format!("h8 i9{}", " ".repeat(1 << 10));
    eventually("the heavy client is refused", async || {
        heavy(&server).send("POST", "/games/import", padded.clone()).await.status == 503
    })
    .await;
    server.import("", padded + &" ".repeat(1 << 20)).await;
}

#[tokio::test]
async fn streams() {
    let server = server(&["--max-streams", "10"]).await;
    let game = server.create(people()).await;
    let _held = join_all((0..8).map(async |_| game.by(&heavy(&server)).events().await)).await;
    heavy(&server).get(&game.path("/events")).await.refused(503, "busy");
    game.events().await.next().await;
}

#[tokio::test]
async fn streams_are_refused_before_the_open_files_run_out() {
    let server = Server::after_shell(&Database::new().await, "ulimit -n 256");
    let request = format!(
        "GET {} HTTP/1.1\r\nhost: test\r\n\r\n",
        server.create(people()).await.path("/events")
    );
    let mut sockets = Vec::new();
    let mut status = [0; "HTTP/1.1 200".len()];
    for _ in 0..300 {
        let mut socket = server.raw(&request).await;
        tokio::time::timeout(PATIENCE, socket.read_exact(&mut status)).await.unwrap().unwrap();
        sockets.push(socket);
    }
    assert_eq!(&status, b"HTTP/1.1 503");
    Client::new(&server.base).get("/health").await.ok();
    eventually("the start-up warns", async || server.log().contains("256 open files")).await;
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn pages_that_are_never_read() {
    let server = server(&["--body-timeout", "1"]).await;
    let long = with(people(), json!({"size": 26, "moves": long_game(), "public": true}));
    join_all((0..60).map(|_| server.create(long.clone()))).await;
    let page = "/games?limit=100";
    server.get(page).await.ok();

    let _unread = join_all((0..10).map(|_| hold(&server, "GET /games?limit=100", 0, ""))).await;
    eventually("the heavy client is refused", async || {
        heavy(&server).get(page).await.status == 503
    })
    .await;
    server.get(page).await.ok();
    eventually("its connections time out", async || heavy(&server).get(page).await.status == 200)
        .await;
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn large_files_that_are_never_read() {
    let server = server(&[]).await;
    let file = "/docs/swagger-ui-bundle.js";
    let request = format!("GET {file}");
    let _unread = join_all((0..20).map(|_| hold(&server, &request, 0, ""))).await;
    eventually("the heavy client is refused", async || {
        heavy(&server).get(file).await.status == 503
    })
    .await;
    assert_eq!(server.get(file).await.status, 200);
}
