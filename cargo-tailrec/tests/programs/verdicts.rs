// Only parsed, never compiled.

fn plain(n: u8) -> u8 { if n == 0 { 0 } else { plain(n - 1) } } //~ ready
fn endless(n: u8) -> ! { endless(n) } //~ ready
fn guarded(n: u8) { let _guard = lock(); guarded(n) } //~ depends-on-type
fn dropped(n: u8) { let guard = lock(); drop(guard); dropped(n) } //~ ready
fn generic<T>(x: T) { generic(1) } //~ depends-on-type
fn settled<T>(x: &T) { settled(x) } //~ ready
fn borrows(x: &u8) { let y = 1; borrows(&y) } //~ not-tail-recursive
fn closure(x: Option<u8>) -> u8 { x.map_or(0, |_| closure(None)) } //~ not-tail-recursive
fn hidden(n: u8) { my_macro!(if n > 0 { hidden(n) }) } //~ not-tail-recursive
fn marked(n: u8) { on_stack!(marked(n)); } //~ not-tail-recursive
fn big(n: u8) -> Big { if n == 0 { one() } else { big(n - 1) * n } } //~ needs-accumulator
fn mixed(n: u8) -> u8 { 1 + 2 * mixed(n) } //~ not-tail-recursive
fn subtracts(n: u8) -> u8 { n - subtracts(n) } //~ not-tail-recursive
fn nested(n: u8) -> u8 { 1 + nested(nested(n)) } //~ not-tail-recursive
fn lends(x: &u8) -> u8 { let y = 1; 1 + lends(&y) } //~ not-tail-recursive
fn reads_after(v: &mut Vec<u8>) -> usize { reads_after(v) + v.len() } //~ not-tail-recursive

fn shadows(shadows: fn()) { shadows() }
fn only_named() { /* only_named() */ println!("only_named()") }
fn repr() -> Tokens { quote!(#[repr(C)]) }
fn delegates(n: u8) { other::delegates(n) }

/// The line is that of the `fn`.
#[inline]
pub
fn documented(n: u8) { documented(n) } //~ ready

fn outer() {
    fn inner(n: u8) { inner(n) } //~ ready
}

#[cfg(unix)]
fn twice(n: u8) { twice(n) } //~ ready
#[cfg(not(unix))]
fn twice(n: u8) { twice(n); work() } //~ not-tail-recursive

fn either(n: u8) { #[cfg(unix)] either(n); #[cfg(not(unix))] work(); } //~ ready
fn both(n: u8) { #[cfg(unix)] both(n); #[cfg(test)] work(); } //~ not-tail-recursive
fn per_system() -> u8 { #[cfg(unix)] { per_system() } #[cfg(windows)] { 0 } } //~ ready
fn widths(#[cfg(unix)] n: u8, #[cfg(windows)] n: u16) { widths(n) } //~ ready
fn choices(n: u8) { choices(#[cfg(unix)] 1, #[cfg(not(unix))] 2) } //~ ready
fn out() { back() } //~ ready
#[cfg(unix)]
fn back() {}
#[cfg(not(unix))]
fn back() { out() } //~ ready
fn there() { again() } //~ not-tail-recursive
#[cfg(unix)]
fn again() { there() } //~ ready
#[cfg(not(unix))]
fn again() { there(); work() } //~ not-tail-recursive

#[cfg_attr(not(test), inline, tailrec)]
fn conditionally_annotated(n: u8) { conditionally_annotated(n) } //~ has-attribute
#[tailrec(drop_late)]
fn misspelt(n: u8) { misspelt(n) } //~ not-tail-recursive
#[tailrec]
mod broken_cycle {
    fn a(n: u8) -> u8 { if n > 0 { a(n - 1) } else { on_stack!(b(n)) } } //~ has-attribute
    fn b(n: u8) -> u8 { 1 + a(n) } //~ has-attribute
}
mod no_jump_left {
    fn a() { on_stack!(b()) } //~ not-tail-recursive
    fn b() { a() } //~ not-tail-recursive
}
#[tailrec]
impl Walker {
    #[instrument]
    fn step(&self, n: u8) { if n > 0 { self.step(n - 1) } } //~ not-tail-recursive
}
#[tailrec]
fn annotated(n: u8) { annotated(n) } //~ has-attribute
#[tco_macro::tailrec]
fn wrongly_annotated(n: u8) { wrongly_annotated(n); work() } //~ not-tail-recursive
#[tailrec]
mod machine {
    fn a() { b() } //~ has-attribute
    fn b() { a() } //~ has-attribute
    fn leaves() { a() }
}

fn expression() { term(); work() } //~ not-tail-recursive
fn term() { expression() } //~ not-tail-recursive
const fn early() { late() } //~ not-tail-recursive
fn late() { early() } //~ not-tail-recursive

struct Wrapper { items: Vec<Wrapper>, name: String }
impl Wrapper {
    fn len(&self) -> usize { self.items.len() }
    fn is_empty(&self) -> bool { self.items.is_empty() && self.name.is_empty() }
    fn new(n: u8) -> Self { if n == 0 { panic!() } else { Wrapper { items: Vec::new(), name: String::new() } } }
    fn size(&self) -> usize { self.items.iter().map(|item| item.size()).sum() } //~ not-tail-recursive
    fn finish(self) { if self.name.is_empty() { Self { name: name(), ..self }.finish() } } //~ depends-on-type
    fn root(&self, all: &Arena) -> u8 { if self.is_root() { 0 } else { all.parent(self).root(all) } } //~ depends-on-type
}
impl Sized for Wrapper {
    fn len(&self) -> usize { self.len() }
    fn is_empty(&self) -> bool { ready() && Wrapper::is_empty(self) }
}

type Link = Option<Box<Expr>>;
enum Expr { Number(u8), Negated(Box<Expr>), Chained { next: Link } }
impl Display for Expr {
    fn fmt(&self, f: &mut Formatter) -> Result { //~ depends-on-type
        match self { Expr::Number(n) => n.fmt(f), Expr::Negated(inner) => inner.fmt(f) }
    }
}
impl Debug for Expr {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self { Expr::Number(n) => n.fmt(f), _ => Ok(()) }
    }
}
impl Expr {
    fn len(&self) -> usize { //~ needs-accumulator
        if let Expr::Chained { next: Some(next) } = self { 1 + next.len() } else { 0 }
    }
}

struct Trie(Option<Rc<crate::trie::Trie>>);
impl Trie {
    fn insert(&mut self) { if let Some(child) = &mut self.0 { Rc::make_mut(child).insert() } } //~ depends-on-type
}

struct Buffered { io: Socket, next: Option<Box<Buffered>> }
impl Buffered {
    fn new() -> Self { todo!() }
    fn flush(&mut self) { if self.is_full() { Pin::new(&mut self.io).flush() } }
    fn last(&self) { let Some(next) = &self.next else { exit() }; next.last() } //~ depends-on-type
}

struct Handle(Raw);
impl Deref for Handle { type Target = Page; }
struct Page { next: Option<Handle>, parent: elsewhere::Pointer }
impl Page {
    fn last(&self) { if let Some(next) = &self.next { next.last() } } //~ depends-on-type
    #[tailrec]
    fn first(&self) { if self.has_parent() { self.parent.first() } } //~ has-attribute
}

struct Words { children: HashMap<char, Words>, shared: Box<Words> }
impl Words {
    fn insert(&mut self) { if more() { self.children.entry('a').or_default().insert() } } //~ depends-on-type
    fn set(&mut self) { if more() { SharedPointer::make_mut(&mut self.shared).set() } } //~ depends-on-type
    fn clear(&mut self) { if more() { <Words>::clear(self) } } //~ depends-on-type
}

struct Parser { inner: other::Parser }
impl Parser {
    fn parse(&self) -> Result<Tree> { Ok(self.inner.parse()?) }
}
impl PartialEq<Any> for Parser {
    fn eq(&self, any: &Any) -> bool { match any { Any::Text(text) => self.eq(text), _ => false } }
}
impl PartialEq<str> for Parser {
    fn eq(&self, text: &str) -> bool { text.is_empty() }
}

trait Walk {
    fn walk(&self, n: u8) { if n > 0 { self.walk(n - 1) } } //~ ready
    fn up(&self) { self.down() } //~ depends-on-type
    fn down(&self) { self.up() } //~ depends-on-type
}
