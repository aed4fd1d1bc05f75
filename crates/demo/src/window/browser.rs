//! What the window needs of a browser: a canvas, links, dropped files, storage and downloads.

use std::error::Error;
use std::path::Path;
use std::sync::mpsc::{self, Receiver};

use base64::prelude::{BASE64_STANDARD, Engine};
use eframe::wasm_bindgen::closure::Closure;
use eframe::wasm_bindgen::{JsCast, JsValue};
use egui::{Context, Ui};
use wasm_bindgen_futures::spawn_local;
use web_sys::js_sys::{Array, Uint8Array};
use web_sys::{Blob, Document, HtmlAnchorElement, KeyboardEvent, Storage, Url, Window};

use super::App;
use crate::{SHOWCASES, Showcase, Source};

pub const CAN_QUIT: bool = false;
/// It moves from its first tick, which The Last Bastion does not.
const FIRST_SHOWCASE: &str = "formations";

/// The ways by which the player brings a game: a link, or files.
pub struct Files {
    link: String,
    reading: Option<Receiver<Result<Source, String>>>,
}

fn window() -> Window {
    web_sys::window().expect("a page has a window")
}

fn document() -> Document {
    window().document().expect("a page has a document")
}

fn link() -> String {
    window().location().hash().unwrap_or_default().trim_start_matches('#').into()
}

fn explained(error: JsValue) -> String {
    let message = error.dyn_ref::<web_sys::js_sys::Error>().map(|error| error.message().into());
    message.or(error.as_string()).unwrap_or_else(|| format!("{error:?}"))
}

/// The one that the link names, if it does.
pub fn first_showcase() -> Source {
    let named = Showcase::named(link().as_ref()).or(Showcase::named(FIRST_SHOWCASE.as_ref()));
    Source::Showcase(named.unwrap_or(&SHOWCASES[0]))
}

/// Starts to draw on the page's canvas. The page's status line goes, or says why that failed.
pub fn launch(app: App) -> Result<(), String> {
    let element = |id| document().get_element_by_id(id).ok_or(format!("the page has no #{id}"));
    let (canvas, status) = (element("warband")?.unchecked_into(), element("status")?);
    keep_keys_from_the_browser().map_err(explained)?;
    spawn_local(async move {
        let runner = eframe::WebRunner::new();
        match runner.start(canvas, Default::default(), Box::new(|_| Ok(Box::new(app)))).await {
            Ok(()) => status.remove(),
            Err(error) => status.set_text_content(Some(&format!(
                "Warband needs WebGL, which this browser lacks or has turned off. ({})",
                explained(error)
            ))),
        }
    });
    Ok(())
}

/// F5 is the quick save, and must not reload the page.
fn keep_keys_from_the_browser() -> Result<(), JsValue> {
    let listener = Closure::<dyn Fn(KeyboardEvent)>::new(|event: KeyboardEvent| {
        let is_group = (event.ctrl_key() || event.meta_key()) && event.code().starts_with("Digit");
        if is_group || matches!(event.code().as_str(), "F1" | "F2" | "F5" | "F9" | "F10") {
            event.prevent_default();
        }
    });
    window().add_event_listener_with_callback_and_bool(
        "keydown",
        listener.into_js_value().unchecked_ref(),
        true,
    )
}

fn storage() -> Result<Storage, String> {
    window().local_storage().map_err(explained)?.ok_or("this browser stores nothing".into())
}

pub fn keep(name: &Path, bytes: &[u8]) -> Result<String, Box<dyn Error>> {
    let stored = storage()?.set_item(&name.to_string_lossy(), &BASE64_STANDARD.encode(bytes));
    stored.map_err(|error| format!("{} Use Save in the menu", explained(error)))?;
    Ok("Saved in this browser".into())
}

pub fn kept(name: &Path) -> Result<Source, String> {
    let text = storage()?.get_item(&name.to_string_lossy()).map_err(explained)?;
    let bytes = BASE64_STANDARD.decode(text.ok_or("This browser has no quick save yet.")?);
    Ok(Source::Dropped([(name.into(), bytes.map_err(|error| error.to_string())?)].into()))
}

/// Has the browser download a file.
pub fn hand_over(
    _: &Path,
    name: &str,
    ending: &str,
    bytes: &[u8],
) -> Result<String, Box<dyn Error>> {
    let name = format!("{name}.{ending}");
    let download = || {
        let blob = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes)))?;
        let anchor: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
        anchor.set_href(&Url::create_object_url_with_blob(&blob)?);
        anchor.set_download(&name);
        anchor.click();
        Url::revoke_object_url(&anchor.href())
    };
    download().map_err(explained)?;
    Ok(format!("Downloading {name}"))
}

impl Default for Files {
    fn default() -> Self {
        Self { link: link(), reading: None }
    }
}

impl Files {
    /// A showcase that the link has come to name, or dropped files once they have been read.
    pub fn arrival(&mut self, context: &Context) -> Option<Result<Source, String>> {
        let dropped = context.input(|input| input.raw.dropped_files.clone());
        if !dropped.is_empty() {
            let ((sender, receiver), context) = (mpsc::channel(), context.clone());
            self.reading = Some(receiver);
            spawn_local(async move {
                let mut files = Vec::new();
                for file in dropped {
                    files.push(file.bytes_async().await.map(|bytes| (file.path().into(), bytes)));
                }
                sender.send(files.into_iter().collect::<Result<_, _>>().map(Source::Dropped)).ok();
                context.request_repaint();
            });
        }
        if std::mem::replace(&mut self.link, link()) != self.link {
            return Some(Ok(first_showcase()));
        }
        self.reading.as_ref()?.try_recv().ok()
    }

    /// A line in the menu.
    pub fn ask(&mut self, ui: &mut Ui) -> Option<Source> {
        ui.label(
            "Drop it on this page, along with any terrain, kinds or tree files that it names.",
        );
        None
    }
}
