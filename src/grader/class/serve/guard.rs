//! Decides which requests come from the teacher's own page.
//!
//! Any site that the teacher visits can send requests to a loopback port, and so can any other account on the machine.
//! The secret keeps both out. The host and the origin are checked too, in case the address has leaked.

use anyhow::{Result, anyhow};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use sha2::{Digest, Sha256};
use tiny_http::Request;

pub struct Guard {
    port: u16,
    secret: String,
}

impl Guard {
    pub fn new(port: u16) -> Result<Self> {
        let mut bytes = [0; 18];
        getrandom::fill(&mut bytes).map_err(|cause| anyhow!("cannot make a secret: {cause}"))?;
        let secret = BASE64_URL_SAFE_NO_PAD.encode(bytes);
        Ok(Self { port, secret })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.secret)
    }

    /// The path of `request` after the secret, or `None` if it must be refused.
    pub fn admit(&self, request: &Request) -> Option<String> {
        let values = |name: &'static str| {
            let headers = request.headers().iter();
            let own = headers.filter(move |header| header.field.equiv(name));
            own.map(|header| header.value.as_str())
        };
        let hosts = ["127.0.0.1", "localhost"].map(|name| format!("{name}:{}", self.port));
        let host = hosts.iter().find(|&host| values("Host").eq([host]))?;
        let is_own_origin = values("Origin").all(|origin| origin == format!("http://{host}"))
            && values("Sec-Fetch-Site").all(|site| ["same-origin", "none"].contains(&site));
        let (secret, path) = request.url().strip_prefix('/')?.split_once('/')?;
        // Digests are compared, so that the time which that takes tells nothing of the secret.
        let knows_secret = Sha256::digest(secret) == Sha256::digest(&self.secret);
        (is_own_origin && knows_secret).then(|| path.into())
    }
}
