//! The names that a list of statements declares, and whether they clash.

use std::collections::HashMap;

use oxc_ast::ast::*;
use oxc_ast_visit::Visit;
use oxc_span::Span;

use crate::syntax::Fault;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Binding {
    /// `let`, `const`, `class` or `import`.
    Lexical,
    Function,
    /// A function in an inner block, which sloppy code also sees as a `var`.
    InnerFunction,
    /// `var`, or a parameter.
    Variable,
}

#[derive(Default)]
pub struct Declarations<'a> {
    names: Vec<(&'a str, Span, Binding)>,
}

impl<'a> Declarations<'a> {
    /// Those at the top of `statements`, and every `var` within them.
    pub fn of(statements: &[Statement<'a>]) -> Self {
        let mut found = Self::default();
        for statement in statements {
            found.add_statement(statement);
        }
        if !found.names.is_empty() {
            for statement in statements {
                Variables(&mut found).visit_statement(statement);
            }
        }
        found
    }

    pub fn add_parameters(&mut self, parameters: &FormalParameters<'a>) {
        let rest = parameters.rest.iter().map(|rest| &rest.rest.argument);
        for pattern in parameters.items.iter().map(|item| &item.pattern).chain(rest) {
            self.add_pattern(pattern, Binding::Variable);
        }
    }

    pub fn add_implicit_parameters(&mut self, names: &[&'a str]) {
        self.names.extend(names.iter().map(|&name| (name, Span::empty(0), Binding::Variable)));
    }

    /// Whether the statements mean the same inside a block, where function declarations are lexical.
    pub fn fit_in_block(&mut self, calls_eval: bool) -> Result<bool, Fault> {
        self.names.sort_by_key(|(_, span, _)| span.start);
        let mut earlier = HashMap::new();
        let mut fit = true;
        self.names.dedup_by_key(|&mut (name, span, _)| (name, span));
        let (inner, own): (Vec<_>, Vec<_>) = self.names.iter().partition(|it| it.2 == Binding::InnerFunction);
        for (name, span, binding) in own {
            fit &= binding != Binding::Function || !(calls_eval || name == "arguments");
            match earlier.insert(name, binding).map(|before| [before, binding]) {
                Some(pair) if pair.contains(&Binding::Lexical) => {
                    return Err(Fault::new(span, format!("Identifier '{name}' has already been declared")));
                }
                Some(pair) => fit &= !pair.contains(&Binding::Function),
                None => {}
            }
        }
        Ok(fit && inner.iter().all(|(name, ..)| earlier.get(name) != Some(&Binding::Function)))
    }

    fn add_statement(&mut self, statement: &Statement<'a>) {
        match statement {
            Statement::LabeledStatement(labelled) => self.add_statement(&labelled.body),
            Statement::ExportDeclaration(export) => self.add_declaration(&export.declaration),
            Statement::ImportDeclaration(import) => {
                for specifier in import.specifiers.iter().flatten() {
                    self.add(specifier.local(), Binding::Lexical);
                }
            }
            _ => {
                if let Some(declaration) = statement.as_declaration() {
                    self.add_declaration(declaration);
                }
            }
        }
    }

    fn add_declaration(&mut self, declaration: &Declaration<'a>) {
        match declaration {
            Declaration::VariableDeclaration(variables) if !variables.kind.is_var() => {
                for declarator in &variables.declarations {
                    self.add_pattern(&declarator.id, Binding::Lexical);
                }
            }
            Declaration::FunctionDeclaration(function) => self.add_if_named(function.id.as_ref(), Binding::Function),
            Declaration::ClassDeclaration(class) => self.add_if_named(class.id.as_ref(), Binding::Lexical),
            _ => {}
        }
    }

    fn add_pattern(&mut self, pattern: &BindingPattern<'a>, binding: Binding) {
        for id in pattern.get_binding_identifiers() {
            self.add(id, binding);
        }
    }

    fn add_if_named(&mut self, id: Option<&BindingIdentifier<'a>>, binding: Binding) {
        if let Some(id) = id {
            self.add(id, binding);
        }
    }

    fn add(&mut self, id: &BindingIdentifier<'a>, binding: Binding) {
        self.names.push((id.name.as_str(), id.span, binding));
    }
}

/// Collects `var` and function declarations without entering functions or classes.
struct Variables<'d, 'a>(&'d mut Declarations<'a>);

impl<'a> Visit<'a> for Variables<'_, 'a> {
    fn visit_variable_declaration(&mut self, variables: &VariableDeclaration<'a>) {
        if variables.kind.is_var() {
            for declarator in &variables.declarations {
                self.0.add_pattern(&declarator.id, Binding::Variable);
            }
        }
    }

    fn visit_expression(&mut self, _: &Expression<'a>) {}

    fn visit_function(&mut self, function: &Function<'a>, _: oxc_syntax::scope::ScopeFlags) {
        self.0.add_if_named(function.id.as_ref(), Binding::InnerFunction);
    }

    fn visit_class(&mut self, _: &Class<'a>) {}
}
