//! Metadata nodes, and lists of attachments.
//!
//! Specialized nodes such as `!DILocation(...)` share one grammar of labelled fields, so those of any version of LLVM
//! are read, and printed back, without a table of their fields.

use landfall_ir::*;
use smallvec::SmallVec;

use super::constants::typed_constant;
use super::parser::Parser;

pub type AttachmentList = SmallVec<[Attachment; 4]>;

const SPECIALIZED: &str = "DIAssignID DIBasicType DICommonBlock DICompileUnit DICompositeType DIDerivedType \
    DIEnumerator DIExpression DIFile DIFixedPointType DIGenericSubrange DIGlobalVariable DIGlobalVariableExpression \
    DIImportedEntity DILabel DILexicalBlock DILexicalBlockFile DILocalVariable DILocation DIMacro DIMacroFile DIModule \
    DINamespace DIObjCProperty DIStringType DISubprogram DISubrange DISubrangeType DISubroutineType \
    DITemplateTypeParameter DITemplateValueParameter GenericDINode";

/// Anything that a tuple may hold.
pub fn operand(p: &mut Parser) -> Result<Metadata> {
    Ok(match [p.peek(), p.peek_at(1)] {
        [b'!', b'"'] => {
            p.step(1);
            Metadata::String(p.interned_string()?)
        }
        [b'!', _] => Metadata::Node(node(p)?),
        _ if p.keyword("null") => Metadata::Null,
        _ => Metadata::Value(typed_constant(p)?.1),
    })
}

/// A reference to a node, or one that is written in place.
#[inline(always)]
pub fn node(p: &mut Parser) -> Result<NodeId> {
    if p.peek() == b'!'
        && let Some((number, length)) = p.peek_short_number(1)
        && let Some(node) = p.symbols.nodes.get(number)
    {
        p.advance(length);
        return Ok(node);
    }
    uncommon_node(p)
}

#[inline(never)]
fn uncommon_node(p: &mut Parser) -> Result<NodeId> {
    let place = p.place();
    if p.peek() == b'!' && p.peek_at(1).is_ascii_digit() {
        p.step(1);
        let number = p.number()?;
        return p
            .symbols
            .nodes
            .get(number)
            .ok_or_else(|| Diagnostic::new(place, format!("`!{number}` is not defined")));
    }
    let add = |p: &mut Parser| contents(p).map(|contents| p.m.nodes.add(Node { distinct: false, contents }));
    if !p.looking_at("!DIExpression(") {
        return add(p);
    }
    // Nearly every debug record has one of a few expressions. They have no identity, so records can share them.
    let mut after = p.lexer;
    after.skip_token()?;
    after.parenthesized(|_| {})?;
    let text = after.since(place).trim_ascii_end();
    if let Some(&known) = p.memo.expressions.get(text) {
        p.lexer = after;
        return Ok(known);
    }
    let new = add(p)?;
    p.memo.expressions.insert(text.into(), new);
    Ok(new)
}

/// `!N = ...`
pub fn definition(p: &mut Parser) -> Result<()> {
    let id = node(p)?;
    p.expect(b'=')?;
    let distinct = p.keyword("distinct");
    p.m.nodes.define(id, Node { distinct, contents: contents(p)? });
    Ok(())
}

/// `!name = !{...}`
pub fn named(p: &mut Parser) -> Result<NamedMetadata> {
    let (place, name) = (p.place(), p.metadata_name()?);
    b"=!{".iter().try_for_each(|&punctuation| p.expect(punctuation))?;
    let mut nodes = Vec::new();
    p.list(b'}', |p| node(p).map(|node| nodes.push(node)))?;
    Ok(NamedMetadata { name: p.m.name(&name), nodes, place })
}

fn contents(p: &mut Parser) -> Result<Contents> {
    if p.peek() != b'!' {
        return Err(p.expected("a metadata node"));
    }
    p.nested(|p| {
        if p.peek_at(1).is_ascii_alphabetic() {
            return specialized(p);
        }
        p.advance(1);
        operands(p).map(Contents::Tuple)
    })
}

fn operands(p: &mut Parser) -> Result<Box<[Metadata]>> {
    let mut operands = SmallVec::<[Metadata; 8]>::new();
    p.expect(b'{')?;
    p.list(b'}', |p| operand(p).map(|operand| operands.push(operand)))?;
    Ok(operands[..].into())
}

fn specialized(p: &mut Parser) -> Result<Contents> {
    let (place, word) = (p.place(), p.peek_name(1));
    let kind = match p.memo.kinds.iter().find(|known| known.0.as_bytes() == word) {
        Some(known) => known.1,
        None => {
            let Some(known) = SPECIALIZED.split(' ').find(|known| known.as_bytes() == word) else {
                fail!(place, "`!{}` is not a kind of metadata node", word.escape_ascii())
            };
            p.memo.kinds.push((known, p.m.name(word)));
            p.m.name(word)
        }
    };
    p.advance(1 + word.len());
    p.expect(b'(')?;
    let mut fields = SmallVec::<[(Name, Field); 12]>::new();
    p.list(b')', |p| {
        let (label, value) = if word == b"DIExpression" {
            (&b""[..], words(p)?)
        } else {
            let label = p.expect_one_of("the label of a field", |label| label.first().map(|_| label))?;
            p.expect(b':')?;
            (label, field(p)?)
        };
        fields.push((p.word(label), value));
        Ok(())
    })?;
    Ok(Contents::Specialized { kind, fields: fields.into_boxed_slice() })
}

fn field(p: &mut Parser) -> Result<Field> {
    match [p.peek(), p.peek_at(1)] {
        [b'"', _] => p.interned_string().map(Field::String),
        [b'{', _] => operands(p).map(Field::List),
        [b'0'..=b'9' | b'-' | b'D', _] => words(p),
        [b'!', _] => operand(p).map(Field::Metadata),
        _ => {
            // A lone word is a name from some list; a type has a value after it.
            let mut after = p.lexer;
            after.skip_token()?;
            if matches!(after.peek(), b',' | b')' | b'|') && !p.at_keyword("null") {
                words(p)
            } else {
                operand(p).map(Field::Metadata)
            }
        }
    }
}

/// A number, or words and numbers between bars.
fn words(p: &mut Parser) -> Result<Field> {
    let mut text = SmallVec::<[u8; 128]>::new();
    loop {
        let word = p.peek_name(0);
        if word.is_empty() {
            return Err(p.expected("the value of a field"));
        }
        p.advance(word.len());
        if text.is_empty()
            && p.peek() != b'|'
            && let Some(number) = std::str::from_utf8(word).ok().and_then(|digits| digits.parse().ok())
        {
            return Ok(Field::Int(number));
        }
        text.extend_from_slice(word);
        if !p.eat(b'|') {
            return Ok(Field::Words(p.word(&text)));
        }
        text.extend_from_slice(b" | ");
    }
}

/// `!kind !node`
#[inline(always)]
pub fn attachment(p: &mut Parser) -> Result<Attachment> {
    let kind = if p.looking_at("!tbaa ") {
        p.advance("!tbaa".len());
        AttachmentKind::Known(Fact::Tbaa)
    } else {
        attachment_kind(p)?
    };
    Ok((kind, node(p)?))
}

#[inline(never)]
fn attachment_kind(p: &mut Parser) -> Result<AttachmentKind> {
    let name = p.metadata_name()?;
    Ok(Fact::from_keyword(&name).map_or_else(|| AttachmentKind::Other(p.word(&name)), AttachmentKind::Known))
}

#[inline]
pub fn intern_attachments(p: &mut Parser, list: &[Attachment]) -> Attachments {
    if list.is_empty() {
        return Attachments::NONE;
    }
    match p.memo.attachments.get(list) {
        Some(&known) => known,
        None => *p.memo.attachments.entry(list.into()).or_insert(p.m.attachments(list)),
    }
}
