//! As much of Molang as the generated resource pack uses. Whatever is unknown or unset is an error.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

/// Queries and variables by their full names, and entity properties by their ids.
#[derive(Clone, Default)]
pub struct Scope(pub BTreeMap<String, f64>);

/// Binary operators, from the loosest to the tightest.
const LEVELS: [&[&str]; 6] = [
    &["||"],
    &["&&"],
    &["==", "!="],
    &["<=", ">=", "<", ">"],
    &["+", "-"],
    &["*", "/"],
];

impl Scope {
    pub fn set(&mut self, name: &str, value: f64) {
        self.0.insert(name.to_owned(), value);
    }

    /// Evaluates a JSON number, boolean or expression.
    pub fn eval(&self, value: &Value) -> Result<f64> {
        match value {
            Value::String(text) => self.expression(text),
            Value::Bool(flag) => Ok(f64::from(*flag)),
            _ => value
                .as_f64()
                .with_context(|| format!("{value} is not Molang")),
        }
    }

    /// Runs a statement of the form `variable.name = expression;`.
    pub fn assign(&mut self, statement: &str) -> Result<()> {
        let parts = statement
            .strip_suffix(';')
            .and_then(|text| text.split_once(" = "));
        let (name, text) = parts.with_context(|| format!("{statement} is not an assignment"))?;
        self.set(name, self.expression(text)?);
        Ok(())
    }

    fn expression(&self, text: &str) -> Result<f64> {
        let mut parser = Parser {
            scope: self,
            rest: text,
        };
        let value = parser.conditional().with_context(|| format!("in {text}"))?;
        ensure!(
            parser.rest.is_empty() && value.is_finite(),
            "cannot evaluate {text}"
        );
        Ok(value)
    }
}

struct Parser<'a> {
    scope: &'a Scope,
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn eat(&mut self, token: &str) -> bool {
        let rest = self.rest.trim_start().strip_prefix(token);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn expect(&mut self, token: &str) -> Result<()> {
        ensure!(self.eat(token), "expected {token} before {:?}", self.rest);
        Ok(())
    }

    fn word(&mut self, also: &str) -> &'a str {
        let rest = self.rest.trim_start();
        let end = rest.find(|c: char| !c.is_ascii_alphanumeric() && !also.contains(c));
        let (word, rest) = rest.split_at(end.unwrap_or(rest.len()));
        self.rest = rest;
        word
    }

    /// Molang versions disagree on how conditionals nest, so a nested one must be in brackets.
    fn conditional(&mut self) -> Result<f64> {
        let condition = self.binary(0)?;
        if !self.eat("?") {
            return Ok(condition);
        }
        let yes = self.binary(0)?;
        self.expect(":")?;
        let no = self.binary(0)?;
        Ok(if condition != 0.0 { yes } else { no })
    }

    fn binary(&mut self, level: usize) -> Result<f64> {
        let Some(operators) = LEVELS.get(level) else {
            return self.operand();
        };
        let mut a = self.binary(level + 1)?;
        while let Some(&operator) = operators.iter().find(|operator| self.eat(operator)) {
            let b = self.binary(level + 1)?;
            a = match operator {
                "||" => f64::from(a != 0.0 || b != 0.0),
                "&&" => f64::from(a != 0.0 && b != 0.0),
                "==" => f64::from(a == b),
                "!=" => f64::from(a != b),
                "<=" => f64::from(a <= b),
                ">=" => f64::from(a >= b),
                "<" => f64::from(a < b),
                ">" => f64::from(a > b),
                "+" => a + b,
                "-" => a - b,
                "*" => a * b,
                _ => a / b,
            };
        }
        Ok(a)
    }

    fn operand(&mut self) -> Result<f64> {
        if self.eat("-") {
            return Ok(-self.operand()?);
        }
        if self.eat("!") {
            return Ok(f64::from(self.operand()? == 0.0));
        }
        if self.eat("(") {
            let value = self.conditional()?;
            return self.expect(")").map(|()| value);
        }
        let word = self.word("._");
        if let Ok(number) = word.parse() {
            return Ok(number);
        }
        if self.eat("(") {
            let value = self.call(word)?;
            return self.expect(")").map(|()| value);
        }
        let fallback = if self.eat("??") {
            Some(self.operand()?)
        } else {
            None
        };
        let value = self.scope.0.get(word).copied().or(fallback);
        value.with_context(|| format!("{word:?} is unknown or unset"))
    }

    fn call(&mut self, function: &str) -> Result<f64> {
        if self.eat("'") {
            let property = self.scope.0.get(self.word(":_")).copied();
            self.expect("'")?;
            return match function {
                "query.has_property" => Ok(f64::from(property.is_some())),
                "query.property" => Ok(property.unwrap_or(0.0)),
                _ => bail!("{function} takes no string"),
            };
        }
        let a = self.conditional()?;
        let b = if self.eat(",") {
            Some(self.conditional()?)
        } else {
            None
        };
        Ok(match (function, b) {
            ("math.sin", None) => a.to_radians().sin(),
            ("math.cos", None) => a.to_radians().cos(),
            ("math.abs", None) => a.abs(),
            ("math.min", Some(b)) => a.min(b),
            ("math.max", Some(b)) => a.max(b),
            _ => bail!("{function} is unknown"),
        })
    }
}
