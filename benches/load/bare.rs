//! Actix with one constant reply and nothing else, to compare `/health` with.

use std::{io, net::SocketAddr};

use actix_web::{App, HttpServer, web};

pub fn start() -> io::Result<SocketAddr> {
    let app = || App::new().route("/health", web::get().to(async || r#"{"status":"ok"}"#));
    let server = HttpServer::new(app).disable_signals().bind("127.0.0.1:0")?;
    let address = server.addrs()[0];
    tokio::spawn(server.run());
    Ok(address)
}
