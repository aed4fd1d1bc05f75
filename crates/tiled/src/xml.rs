//! TMX, TSX and TX files as elements.

use std::fmt::Display;
use std::rc::Rc;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::Result;
use crate::element::{Element, File};

const MAX_DEPTH: usize = 64;

pub(crate) fn read(file: &Rc<File>) -> Result<Element> {
    let mut reader = Reader::from_str(file.source.text());
    reader.config_mut().expand_empty_elements = true;
    let (mut open, mut root) = (Vec::<Element>::new(), None);
    loop {
        let offset = reader.buffer_position() as usize;
        let fault = |cause: &dyn Display| file.source.error_at(offset, cause);
        match reader.read_event().map_err(|error| fault(&error))? {
            Event::Start(_) if root.is_some() => {
                return Err(fault(&"the file goes on after its outermost element has ended"));
            }
            Event::Start(_) if open.len() == MAX_DEPTH => {
                return Err(fault(&format!("elements are nested more than {MAX_DEPTH} deep")));
            }
            Event::Start(start) => {
                open.push(opened(&start, file, offset).map_err(|error| fault(&error))?);
            }
            Event::End(_) => match (open.pop(), open.last_mut()) {
                (Some(element), Some(parent)) => adopt(parent, element),
                (element, _) => root = element,
            },
            Event::Text(text) => append(&mut open, &text),
            Event::CData(text) => append(&mut open, &text),
            Event::GeneralRef(name) => {
                let reference = format!("&{};", &*name);
                append(&mut open, &unescape(&reference).map_err(|error| fault(&error))?);
            }
            Event::Eof => return root.ok_or_else(|| fault(&"the file is cut short")),
            _ => {}
        }
    }
}

fn opened(start: &BytesStart, file: &Rc<File>, offset: usize) -> quick_xml::Result<Element> {
    let mut element = Element::new(start.local_name().as_ref(), file, Some(offset));
    for attribute in start.attributes() {
        let attribute = attribute?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
        element.attributes.insert(attribute.key.as_ref().into(), value.into());
    }
    Ok(element)
}

fn adopt(parent: &mut Element, child: Element) {
    if child.tag == "tile" && matches!(parent.tag.as_str(), "data" | "chunk") {
        parent.text += if child.has("gid") { child.get("gid") } else { "0" };
        parent.text.push(',');
    } else {
        parent.children.push(child);
    }
}

fn append(open: &mut [Element], text: &str) {
    if let Some(element) = open.last_mut() {
        element.text += text;
    }
}
