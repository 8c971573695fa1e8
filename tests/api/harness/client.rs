use std::time::Duration;

use reqwest::{Method, header::HeaderMap};
use serde_json::{Value, json};

use super::{Events, PATIENCE};

/// The pool may open a connection that it then has no request for. The server answers such a one with
/// 408 after five seconds, so it must be dropped well before.
const POOL_IDLE: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub struct Client {
    pub base: String,
    http: reqwest::Client,
    headers: HeaderMap,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

/// A game, as one client uses it.
#[derive(Clone)]
pub struct Game {
    pub id: String,
    /// The answer that made it.
    pub created: Value,
    client: Client,
}

impl Client {
    pub fn new(base: &str) -> Self {
        let http = reqwest::Client::builder()
            .no_proxy()
            .read_timeout(PATIENCE)
            .pool_idle_timeout(POOL_IDLE)
            .build()
            .unwrap();
        Self { base: base.to_owned(), http, headers: HeaderMap::new() }
    }

    pub fn header(&self, name: &'static str, value: &str) -> Self {
        let mut client = self.clone();
        client.headers.insert(name, value.parse().unwrap());
        client
    }

    pub fn token(&self, token: &str) -> Self {
        self.header("authorization", &format!("Bearer {token}"))
    }

    /// The same caller, at another server.
    pub fn at(&self, server: &Self) -> Self {
        Self { base: server.base.clone(), ..self.clone() }
    }

    pub async fn open(
        &self,
        method: &str,
        path: &str,
        body: Vec<u8>,
    ) -> reqwest::Result<reqwest::Response> {
        let request =
            self.http.request(method.parse::<Method>().unwrap(), format!("{}{path}", self.base));
        request.headers(self.headers.clone()).body(body).send().await
    }

    /// Fails if the server does not answer.
    pub async fn try_send(
        &self,
        method: &str,
        path: &str,
        body: impl Into<Vec<u8>>,
    ) -> reqwest::Result<Reply> {
        let response = self.open(method, path, body.into()).await?;
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        Ok(Reply { status, headers, text: response.text().await? })
    }

    pub async fn send(&self, method: &str, path: &str, body: impl Into<Vec<u8>>) -> Reply {
        self.try_send(method, path, body).await.unwrap()
    }

    pub async fn get(&self, path: &str) -> Reply {
        self.send("GET", path, "").await
    }

    pub async fn post(&self, path: &str, body: Value) -> Reply {
        self.send("POST", path, body.to_string()).await
    }

    pub async fn patch(&self, path: &str, body: Value) -> Reply {
        self.send("PATCH", path, body.to_string()).await
    }

    pub async fn delete(&self, path: &str) -> Reply {
        self.send("DELETE", path, "").await
    }

    /// Every item of a list, through all its pages. `path` has a query.
    pub async fn list(&self, path: &str) -> Vec<Value> {
        let (mut items, mut cursor) = (Vec::new(), String::new());
        loop {
            let page = self.get(&format!("{path}{cursor}")).await.ok();
            items.extend_from_slice(page["items"].as_array().unwrap());
            let Some(next) = page["next"].as_str() else { return items };
            cursor = format!("&cursor={next}");
        }
    }

    pub async fn create(&self, body: Value) -> Game {
        self.adopt(self.post("/games", body).await.with_status(201))
    }

    pub async fn import(&self, query: &str, file: impl Into<Vec<u8>>) -> Game {
        self.adopt(
            self.send("POST", &format!("/games/import?{query}"), file).await.with_status(201),
        )
    }

    pub fn adopt(&self, created: Value) -> Game {
        Game { id: created["id"].as_str().unwrap().to_owned(), created, client: self.clone() }
    }

    /// Registers a player, and gives a client with their token.
    pub async fn register(&self, name: &str) -> Self {
        self.token(
            self.post("/players", json!({"name": name})).await.with_status(201)["token"]
                .as_str()
                .unwrap(),
        )
    }

    pub async fn record(&self, name: &str) -> Value {
        self.get(&format!("/players/{name}")).await.ok()
    }
}

impl Game {
    pub fn by(&self, client: &Client) -> Self {
        Self { client: client.clone(), ..self.clone() }
    }

    pub fn path(&self, rest: &str) -> String {
        format!("/games/{}{rest}", self.id)
    }

    pub async fn get(&self) -> Value {
        self.client.get(&self.path("")).await.ok()
    }

    /// Posts to one of the game's routes, or deletes its `offer`.
    pub async fn send(&self, route: &str, body: Value) -> Reply {
        let method = if route == "offer" { "DELETE" } else { "POST" };
        self.client.send(method, &self.path(&format!("/{route}")), body.to_string()).await
    }

    pub async fn call(&self, route: &str) -> Reply {
        self.send(route, json!({})).await
    }

    pub async fn place(&self, point: &str) -> Reply {
        self.send("moves", json!({"point": point})).await
    }

    /// Plays each move, and gives the last answer.
    pub async fn play(&self, moves: &str) -> Value {
        let mut game = Value::Null;
        for point in moves.split_whitespace() {
            game = self.place(point).await.ok();
        }
        game
    }

    pub async fn events(&self) -> Events {
        Events::new(self.client.open("GET", &self.path("/events"), Vec::new()).await.unwrap())
    }
}

impl Reply {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.text).unwrap()
    }

    #[track_caller]
    pub fn with_status(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.text);
        self.json()
    }

    #[track_caller]
    pub fn ok(&self) -> Value {
        self.with_status(200)
    }

    /// Asserts a well-formed problem, and gives its detail.
    #[track_caller]
    pub fn refused(&self, status: u16, code: &str) -> String {
        let problem = self.with_status(status);
        assert_eq!(self.headers["content-type"], "application/problem+json");
        assert_eq!(
            (&problem["status"], &problem["code"]),
            (&json!(status), &json!(code)),
            "{problem}"
        );
        assert!(problem["title"].is_string());
        problem["detail"].as_str().unwrap().to_owned()
    }
}
