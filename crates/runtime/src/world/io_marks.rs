//! The lines and functions that a comment or a setting marks as standing for I/O.

use std::cell::RefCell;

use hexloop_trace::{Program, Site, SiteKind};

const COMMENTS: [&str; 4] = ["// hexloop: io", "//hexloop: io", "/* hexloop: io", "/** hexloop: io"];

#[derive(Default)]
pub struct IoMarks {
    /// Each with the name of its file.
    lines: RefCell<Vec<(String, u32)>>,
    functions: Vec<String>,
}

impl IoMarks {
    pub fn new(program: &Program) -> Self {
        let mut marks = Self::default();
        for file in &program.files {
            marks.read_comments(&file.name, &file.text);
        }
        for wait in &program.settings.io_waits {
            match (wait.parse(), program.files.first()) {
                (Ok(line), Some(entry)) => marks.lines.get_mut().push((entry.name.clone(), line)),
                _ => marks.functions.push(wait.clone()),
            }
        }
        marks
    }

    /// A comment marks its own line, or the next one if it stands alone.
    pub fn read_comments(&self, name: &str, source: &str) {
        if !source.contains("hexloop: io") {
            return;
        }
        for (text, line) in source.lines().zip(1..) {
            let Some(start) = COMMENTS.iter().find_map(|comment| text.find(comment)) else { continue };
            let code_follows = text[start..].split_once("*/").is_some_and(|(_, rest)| !rest.trim().is_empty());
            let stands_alone = text[..start].trim().is_empty() && !code_follows;
            self.lines.borrow_mut().push((name.to_owned(), line + u32::from(stands_alone)));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.lines.borrow().is_empty() && self.functions.is_empty()
    }

    pub fn covers(&self, file: &str, site: &Site) -> bool {
        let is_named = site.kind == SiteKind::Function && self.functions.contains(&site.label);
        let is_on_line = |(name, line): &(String, u32)| *line == site.span.line && name == file;
        is_named || (site.kind != SiteKind::File && self.lines.borrow().iter().any(is_on_line))
    }
}
