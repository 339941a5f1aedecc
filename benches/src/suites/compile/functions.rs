//! Crates of small recursive functions.

pub const FUNCTIONS: usize = 500;

#[derive(Clone, Copy)]
pub enum Attribute {
    None,
    Tailrec,
    Tailcall,
}

impl Attribute {
    fn line(self) -> &'static str {
        match self {
            Attribute::None => "",
            Attribute::Tailrec => "#[tco_macro::tailrec]",
            Attribute::Tailcall => "#[tailcall::tailcall]",
        }
    }

    fn call(self, call: String) -> String {
        match self {
            Attribute::None | Attribute::Tailrec => call,
            Attribute::Tailcall => format!("tailcall::call! {{ {call} }}"),
        }
    }
}

/// Writes the function with a given number.
pub type Shape = fn(usize, Attribute) -> String;

pub const SHAPES: [(&str, Shape); 4] =
    [("integers", integers), ("references", references), ("owned", owned), ("methods", methods)];

pub fn source(shape: Shape, attribute: Attribute) -> String {
    let list = "pub struct List { pub value: u64, pub next: Option<Box<List>> }\n";
    (0..FUNCTIONS).fold(list.to_owned(), |source, i| source + &shape(i, attribute) + "\n")
}

fn integers(i: usize, attribute: Attribute) -> String {
    let (line, call) = (attribute.line(), attribute.call(format!("f{i}(n - 1, total + n * {i})")));
    format!(
        "{line} pub fn f{i}(n: u64, total: u64) -> u64 {{
            if n == 0 {{ total }} else {{ {call} }}
        }}"
    )
}

fn references(i: usize, attribute: Attribute) -> String {
    let (line, call) = (attribute.line(), attribute.call(format!("f{i}(rest, total + *first)")));
    format!(
        "{line} pub fn f{i}(items: &[u64], total: u64) -> u64 {{
            match items {{
                [] => total + {i},
                [first, rest @ ..] => {call},
            }}
        }}"
    )
}

fn owned(i: usize, attribute: Attribute) -> String {
    let (line, call) = (attribute.line(), attribute.call(format!("f{i}(n - 1, found)")));
    format!(
        "{line} pub fn f{i}(n: u64, mut found: Vec<u64>) -> Vec<u64> {{
            if n == 0 {{
                return found;
            }}
            found.push(n + {i});
            {call}
        }}"
    )
}

fn methods(i: usize, attribute: Attribute) -> String {
    // tailcall takes another receiver only as an argument.
    let call = match attribute {
        Attribute::Tailcall => format!("Self::f{i}(next, total)"),
        _ => format!("next.f{i}(total)"),
    };
    let (line, call) = (attribute.line(), attribute.call(call));
    format!(
        "impl List {{
            {line} pub fn f{i}(&self, total: u64) -> u64 {{
                let total = total + self.value * {i};
                match &self.next {{
                    None => total,
                    Some(next) => {call},
                }}
            }}
        }}"
    )
}
