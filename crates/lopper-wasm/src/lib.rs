//! The shell through which the lesson's page calls the engine: JSON in, JSON out.
//!
//! The module `protocol` lists the requests and their responses. The page's TypeScript types, in
//! `web/src/engine/protocol.ts`, are generated from those by this crate's tests.

mod blame;
mod cache;
mod export;
mod form;
mod player;
mod protocol;
mod respond;
mod solution;
mod solve;
#[cfg(test)]
mod tests;
mod work;

use cache::Replays;
use protocol::Message;
use solve::Listener;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// The time in milliseconds.
    #[wasm_bindgen(js_namespace = Date)]
    fn now() -> f64;

    /// Sends the page a message while a request is still under way.
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(json: &str);
}

/// Handles the requests that the page sends to one worker.
#[wasm_bindgen]
#[derive(Default)]
pub struct Handler(Replays);

#[wasm_bindgen]
impl Handler {
    /// A handler that holds no search yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the JSON of a `Request`, and returns that of a `Message`.
    pub fn handle(&mut self, request: &str) -> String {
        let report = &|progress| post_message(&Message::Progress(Box::new(progress)).to_json());
        respond::respond(request, &mut self.0, Listener { now: &now, report }).to_json()
    }
}
