use std::{env, fs, path::Path};

use crate::{harness::*, tournaments};

#[tokio::test]
async fn the_committed_openapi_document_is_current() {
    let served = Server::start().await.get("/openapi.json").await.text;
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/openapi/openapi.json");
    if env::var_os("UPDATE_OPENAPI").is_some() {
        fs::write(path, &served).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap() == served,
        "it is stale; run UPDATE_OPENAPI=1 cargo test openapi"
    );
}

/// A second media type would make the answer a union in every generated client.
#[tokio::test]
async fn a_json_answer_is_declared_as_nothing_else() {
    let spec = Server::start().await.get("/openapi.json").await.ok();
    let values = |object: &Value| object.as_object().unwrap().values().cloned().collect::<Vec<_>>();
    for operation in values(&spec["paths"]).iter().flat_map(values) {
        for answer in values(&operation["responses"]) {
            if answer["content"].get("application/json").is_some() {
                assert_eq!(values(&answer["content"]).len(), 1, "{}", operation["operationId"]);
            }
        }
    }
}

#[tokio::test]
async fn every_route_works_with_its_example_as_it_stands() {
    let server = Server::with_flags(&["--admin-token", ADMIN_TOKEN]).await;
    let spec = server.get("/openapi.json").await.ok();
    let example = |operation: &Value| {
        let content = &operation["requestBody"]["content"];
        if let Some(file) = content["text/plain"]["example"].as_str() {
            return file.to_owned();
        }
        let body = &content["application/json"]["example"];
        assert_eq!(body.is_null(), operation["requestBody"].is_null(), "{operation}");
        if body.is_null() { String::new() } else { body.to_string() }
    };
    let new_game = async || {
        server.adopt(
            server.send("POST", "/games", example(&spec["paths"]["/games"]["post"])).await.json(),
        )
    };
    new_game().await;
    let admin = server.token(ADMIN_TOKEN);
    // An example may rename or delete the player, so each gets them afresh.
    let register = async || {
        for name in ["Chloe", "Chloé"] {
            admin.delete(&format!("/admin/players/{name}")).await;
        }
        admin.post("/admin/players/Dev/tokens", json!({})).await;
        let body = example(&spec["paths"]["/players"]["post"]);
        server.signed_in(&server.send("POST", "/players", body).await)
    };

    for (template, operations) in spec["paths"].as_object().unwrap() {
        for (method, operation) in operations.as_object().unwrap() {
            assert!(
                operation["summary"].is_string() && operation["description"].is_string(),
                "{template}"
            );
            if operation["operationId"] == "register" {
                continue;
            }
            // Some routes need a game that has reached a certain point.
            let (game, moves, first) = match template.rsplit('/').next().unwrap() {
                "undo" => (new_game().await, "h8", None),
                "rematch" | "review" => (new_game().await, "", Some("resign")),
                "offer" => (server.create(people()).await, "", Some("draw")),
                "join" => (server.create(json!({"white": {"open": true}})).await, "", None),
                "choice" => (
                    server.create(with(people(), json!({"opening": "swap2"}))).await,
                    "h8 h9 a1",
                    None,
                ),
                _ => (new_game().await, "", None),
            };
            game.play(moves).await;
            if let Some(route) = first {
                game.call(route).await;
            }
            let player = register().await;
            let id = match template.as_str() {
                "/seeks/{id}" => player.post("/seeks", json!({})).await.json()["id"].clone(),
                "/me/tokens/{id}" => player.list("/me/tokens").await[0]["id"].clone(),
                "/games/{id}" => json!(player.import("", "h8").await.id),
                _ if template.starts_with("/puzzles/{id}") => {
                    operation["parameters"][0]["example"].clone()
                }
                _ if template.starts_with("/tournaments/") => {
                    let settings = example(&spec["paths"]["/tournaments"]["post"]);
                    json!(tournaments::ready_for(template, &player, settings).await)
                }
                _ => json!(game.id),
            };
            if template == "/tokens" {
                player.patch("/me", json!({"password": "correct horse"})).await.ok();
            }
            let mut path = template.replace("{id}", id.as_str().unwrap());
            for parameter in operation["parameters"].as_array().unwrap() {
                let name = format!("{{{}}}", parameter["name"].as_str().unwrap());
                path = path.replace(&name, parameter["example"].as_str().unwrap_or_default());
            }
            let client = if template.starts_with("/admin") { &admin } else { &player };
            let response = client
                .open(&method.to_uppercase(), &path, example(operation).into())
                .await
                .unwrap();
            assert!(
                response.status().is_success(),
                "{method} {template}: {}",
                response.text().await.unwrap()
            );
            assert!(
                operation["responses"].get(response.status().as_str()).is_some(),
                "{method} {template}"
            );
        }
    }
}

#[tokio::test]
async fn swagger_ui_is_served_with_nothing_from_elsewhere() {
    let server = Server::start().await;
    let page = server.get("/docs").await.text;
    let assets: Vec<_> = page
        .split(['"', '\''])
        .filter(|word| word.contains(".js") || word.contains(".css"))
        .collect();
    assert!(assets.len() >= 3 && !page.contains("http"), "{page}");
    for asset in assets {
        assert_eq!(server.get(&format!("/docs/{asset}")).await.status, 200, "{asset}");
    }
    assert!(
        server.get("/docs/swagger-initializer.js").await.text.contains(r#""validatorUrl": "none""#)
    );
}

#[tokio::test]
async fn every_file_of_the_page_is_served_under_a_strict_policy() {
    let (server, web) = (Server::start().await, Path::new(env!("CARGO_MANIFEST_DIR")).join("web"));
    let page = server.get("/").await;
    assert!(
        page.headers["content-security-policy"].to_str().unwrap().starts_with("default-src 'none'")
    );
    assert!(page.text.contains("web/main.js") && !page.text.contains("http"));
    for file in files_under(&web)
        .iter()
        .filter(|file| !file.ends_with("types.d.ts") && !file.ends_with("tsconfig.json"))
    {
        let served =
            server.get(&format!("/web/{}", file.strip_prefix(&web).unwrap().display())).await;
        assert!(
            served.text == fs::read_to_string(file).unwrap(),
            "{} is not embedded",
            file.display()
        );
    }
    server.get("/web/..%2FCargo.toml").await.refused(404, "route_not_found");
}

#[tokio::test]
async fn any_page_may_call_any_route_and_read_its_errors() {
    let server = Server::start().await;
    let page = server.header("origin", "https://app.example");
    let asking = page.header("access-control-request-method", "POST");
    let preflight = asking
        .header("access-control-request-headers", "authorization,idempotency-key")
        .send("OPTIONS", "/games", "")
        .await;
    assert_eq!(preflight.status, 200);
    assert!(
        preflight.headers["access-control-allow-headers"]
            .to_str()
            .unwrap()
            .contains("idempotency-key")
    );
    for reply in [
        page.get("/rules").await,
        page.get("/nowhere").await,
        page.send("POST", "/games", "{").await,
    ] {
        assert_eq!(reply.headers["access-control-allow-origin"], "*");
        assert!(reply.headers["access-control-expose-headers"].to_str().unwrap().contains("etag"));
    }
}

#[tokio::test]
async fn the_rules_route_lists_rules_levels_and_limits() {
    let server = Server::with_flags(&["--rate-limit", "50"]).await;
    let rules = server.get("/rules").await.ok();
    assert_eq!(
        (rules["rules"].as_array().unwrap().len(), rules["ai_levels"].as_array().unwrap().len()),
        (4, 8)
    );
    assert_has(
        &rules,
        json!({"sizes": {"min": 5, "max": 26}, "limits": {"requests_per_second": 50, "body_bytes": 65536}}),
    );
    assert_eq!(server.get("/ready").await.ok()["status"], "ok");
    let head = server.send("HEAD", "/health", "").await;
    assert_eq!((head.status, head.text.as_str()), (200, ""));
}

#[tokio::test]
async fn logs_and_metrics_hold_routes_and_nothing_that_a_client_chose() {
    let server = Server::start().await;
    let token = server.post("/players", json!({"name": "Ana"})).await.json()["token"]
        .as_str()
        .unwrap()
        .to_owned();
    let game = server.token(&token).create(json!({})).await;
    game.play("h8").await;
    server.send("BREW", "/coffee", "").await;
    assert_ne!(
        server.header("x-request-id", "a\"b").get("/rules").await.headers["x-request-id"],
        "a\"b"
    );
    assert_eq!(
        server.header("x-request-id", "trace-1").get("/players/Coffee").await.headers["x-request-id"],
        "trace-1"
    );

    eventually("the request is logged", async || {
        server.log().contains("trace-1") && server.log().ends_with('\n')
    })
    .await;
    let (log, metrics) = (server.log(), server.get("/metrics").await.text);
    let line =
        serde_json::from_str(log.lines().find(|line| line.contains("trace-1")).unwrap()).unwrap();
    assert_has(
        &line,
        json!({"method": "GET", "route": "/players/{name}", "status": 404, "code": "player_not_found"}),
    );
    assert!(
        metrics.contains(r#"_count{method="POST",route="/games/{id}/moves",status="200"} 1"#),
        "{metrics}"
    );
    for private in [token.as_str(), &game.id, "offee", "BREW"] {
        assert!(!log.contains(private) && !metrics.contains(private), "{private}");
    }
}
