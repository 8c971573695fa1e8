//! Large answers are compressed for clients that accept it.

use std::io::Read;

use flate2::read::GzDecoder;

use crate::harness::*;

#[tokio::test]
async fn a_large_answer_is_gzipped_and_a_small_one_or_a_stream_is_not() {
    let server = Server::start().await;
    let long = server.import("public=true&size=26", long_game().join(" ")).await;
    let short = server.create(json!({})).await;
    let open = async |accepted, path: &str| {
        server.header("accept-encoding", accepted).open("GET", path, Vec::new()).await.unwrap()
    };
    for path in ["/games?", &long.path(""), "/openapi.json"] {
        let plain = server.get(path).await;
        let response = open("br, gzip", path).await;
        assert_eq!(response.headers()["content-encoding"], "gzip");
        assert!(
            response
                .headers()
                .get_all("vary")
                .iter()
                .any(|vary| vary.to_str().unwrap().contains("Accept-Encoding"))
        );
        if let Some(tag) = response.headers().get("etag") {
            assert_eq!(
                server.header("if-none-match", tag.to_str().unwrap()).get(path).await.status,
                304
            );
        }
        let (compressed, mut text) = (response.bytes().await.unwrap(), String::new());
        GzDecoder::new(&compressed[..]).read_to_string(&mut text).unwrap();
        assert!(text == plain.text && compressed.len() < text.len() / 4, "{path}");
    }
    for (accepted, path) in [
        ("gzip;q=0", long.path("")),
        ("br", long.path("")),
        ("gzip", short.path("")),
        ("gzip", long.path("/events")),
    ] {
        assert!(
            !open(accepted, &path).await.headers().contains_key("content-encoding"),
            "{accepted} {path}"
        );
    }
}
