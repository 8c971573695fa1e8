use serde_json::Value;

/// A stream of server-sent events.
pub struct Events {
    response: reqwest::Response,
    unread: Vec<u8>,
}

impl Events {
    pub fn new(response: reqwest::Response) -> Self {
        assert_eq!(response.headers()["content-type"], "text/event-stream");
        Self { response, unread: Vec::new() }
    }

    /// The next event or comment as it was sent, or `None` once the stream has ended cleanly.
    pub async fn next_block(&mut self) -> Option<String> {
        loop {
            if let Some(end) = self.unread.windows(2).position(|pair| pair == b"\n\n") {
                return Some(String::from_utf8(self.unread.drain(..end + 2).collect()).unwrap());
            }
            self.unread.extend(self.response.chunk().await.unwrap()?);
        }
    }

    /// Its first line, and its data.
    pub async fn next_event(&mut self) -> (String, Value) {
        let event = async {
            loop {
                let block = self.next_block().await.expect("the stream ended");
                if let Some((field, data)) = block.split_once("\ndata: ") {
                    return (field.to_owned(), serde_json::from_str(data).unwrap());
                }
            }
        };
        tokio::time::timeout(super::PATIENCE, event).await.expect("no event came")
    }

    /// From a game's stream.
    pub async fn next(&mut self) -> Value {
        let (id, game) = self.next_event().await;
        assert_eq!(id, format!("id: {}", game["version"]));
        game
    }

    /// From an inbox.
    pub async fn next_summary(&mut self) -> Value {
        let (kind, game) = self.next_event().await;
        assert_eq!(kind, "event: game");
        game
    }

    /// It must end before its second keep-alive.
    pub async fn assert_ends(&mut self) {
        let mut keep_alives = 0;
        while let Some(block) = self.next_block().await {
            keep_alives += u8::from(block.starts_with(':'));
            assert!(keep_alives < 2, "the stream goes on");
        }
    }

    /// Reads on until the stream has reached `game`, whose versions must come in order.
    pub async fn reach(&mut self, game: &Value) {
        let mut last = self.next().await;
        while last["version"] != game["version"] {
            let next = self.next().await;
            assert!(next["version"].as_i64() > last["version"].as_i64());
            last = next;
        }
        assert_eq!(&last, game);
    }
}
