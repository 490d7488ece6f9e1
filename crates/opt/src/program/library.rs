//! What the C library's functions are known to do. Front ends leave that for the optimizer to say.

use landfall_ir::*;

/// Each function's type, result first: `v`oid, `i`nt, `s`ize, or a pointer that is `r`ead, `w`ritten, `f`reed or `n`ew.
/// A capital marks a pointer that may be returned, and `p` is any other.
const FUNCTIONS: &[(&str, &str)] = &[
    ("bcmp", "irrs"),
    ("calloc", "nss"),
    ("free", "vf"),
    ("malloc", "ns"),
    ("memchr", "pRis"),
    ("memcmp", "irrs"),
    ("memcpy", "pWrs"),
    ("memmove", "pWrs"),
    ("memrchr", "pRis"),
    ("memset", "pWis"),
    ("realloc", "nfs"),
    ("strcat", "pWr"),
    ("strchr", "pRi"),
    ("strcmp", "irr"),
    ("strcpy", "pWr"),
    ("strcspn", "srr"),
    ("strlen", "sr"),
    ("strncmp", "irrs"),
    ("strncpy", "pWrs"),
    ("strnlen", "srs"),
    ("strpbrk", "pRr"),
    ("strrchr", "pRi"),
    ("strspn", "srr"),
    ("strstr", "pRr"),
];

fn entry(m: &Module, function: Global) -> Option<(&'static str, &'static str)> {
    let name = m.global_name(function);
    let header = m[function].function().filter(|header| !header.defined && name.len() <= 7)?;
    let (name, letters) = FUNCTIONS[FUNCTIONS.binary_search_by_key(&name, |entry| entry.0.as_bytes()).ok()?];
    let ty = m.types.function_type(m[header.signature].ty);
    let expected = letters.chars().map(|letter| match letter {
        'v' => Type::VOID,
        'i' => Type::I32,
        's' => m.types.index_type(Type::PTR),
        _ => Type::PTR,
    });
    let fits = !ty.variadic && expected.eq([ty.result].into_iter().chain(ty.params.iter().copied()));
    (fits && !m.function_attrs(function).has(Attr::NoBuiltin)).then_some((name, letters))
}

/// The name of a declaration that is the library's function of that name.
pub fn library_name(m: &Module, function: Global) -> Option<&'static str> {
    entry(m, function).map(|entry| entry.0)
}

pub fn run(program: &mut Program) {
    let m = &program.module;
    let is_freestanding =
        |f: &Function| m.function_attrs(f.id).strings.iter().any(|pair| m[pair.0].starts_with(b"no-builtin"));
    if program.functions.iter().any(is_freestanding) {
        return;
    }
    let described = m.globals().filter_map(|(global, _)| Some((global, describe(m, global, entry(m, global)?.1))));
    for (global, signature) in described.collect::<Vec<_>>() {
        if let GlobalKind::Function(header) = &mut program.module[global].kind {
            header.signature = signature;
        }
    }
}

fn describe(m: &Module, function: Global, letters: &str) -> Signature {
    let mut signature = m.signature_of(function).clone();
    let amend = |attrs: &mut Attrs, change: &dyn Fn(&mut AttrSet)| {
        let mut set = m[*attrs].clone();
        change(&mut set);
        *attrs = m.attrs(&set);
    };
    let (allocates, frees) = (letters.starts_with('n'), letters.contains('f'));
    let mut memory =
        if letters.contains(['w', 'W', 'f']) { Memory::ARGUMENTS } else { Memory::ARGUMENTS & Memory::READS };
    memory.set(Memory::INACCESSIBLE, allocates || frees);
    memory.set(Memory::ERRNO & Memory::WRITES, allocates);
    amend(&mut signature.function, &|set| {
        set.bits = set.bits.union(AttrBits::of(&[Attr::NoUnwind, Attr::WillReturn]));
        set.bits = if frees { set.bits } else { set.bits.with(Attr::NoFree) };
        set.memory = Some(set.memory.unwrap_or(Memory::all()) & memory);
    });
    if allocates {
        amend(&mut signature.result, &|set| set.bits = set.bits.with(Attr::NoAlias));
    }
    signature.params.resize(letters.len() - 1, Attrs::EMPTY);
    for (attrs, letter) in
        signature.params.iter_mut().zip(letters.chars().skip(1)).filter(|param| !matches!(param.1, 'i' | 's'))
    {
        amend(attrs, &|set| {
            let result = if letter.is_uppercase() { Components::all() } else { Components::empty() };
            set.captures = Some(Captures { result, ..Captures::NONE });
            if matches!(letter, 'r' | 'R')
                && !set.bits.intersects(AttrBits::of(&[Attr::ReadNone, Attr::WriteOnly, Attr::Writable]))
            {
                set.bits = set.bits.with(Attr::ReadOnly);
            }
        });
    }
    m.signature(&signature)
}
