//! The types of every message, in TypeScript.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use crate::picture::Sighting;
use crate::screen::News;
use crate::{Failure, Result};

/// Declares each type that it visits, and all that those depend on.
pub struct Module {
    config: Config,
    declarations: BTreeMap<String, String>,
}

impl Module {
    pub fn new() -> Self {
        let config = Config::new().with_large_int("number");
        let mut module = Module { config, declarations: BTreeMap::new() };
        module.visit::<(News, Failure, Sighting)>();
        module
    }

    /// The line of an interface that gives a function's request and its reply.
    pub fn entry<Request: TS + 'static, Reply: TS + 'static>(
        &mut self,
        name: &str,
        _: fn(Request) -> Result<Reply>,
    ) -> String {
        self.visit::<(Request, Reply)>();
        format!("  {name}: {};\n", <(Request, Reply)>::name(&self.config))
    }

    pub fn interface(&mut self, name: &str, entries: &[String]) {
        self.declarations
            .insert(name.into(), format!("interface {name} {{\n{}}}", entries.concat()));
    }

    pub fn text(self) -> String {
        self.declarations.values().map(|declaration| format!("export {declaration}\n")).collect()
    }
}

impl TypeVisitor for Module {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        T::visit_generics(self);
        // Types with no path, such as arrays, are written out where they are used.
        if T::output_path().is_some()
            && self.declarations.insert(T::ident(&self.config), T::decl(&self.config)).is_none()
        {
            T::visit_dependencies(self);
        }
    }
}
