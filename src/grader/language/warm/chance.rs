//! Makes a Java program draw its random numbers from its case's seed, by editing its class files.
//!
//! `new Random()`, `Math.random()` and `Collections.shuffle(list)` become calls of `Chance.java`. Java seeds them from
//! the clock, which no preloaded library can set without upsetting the JVM.

use memchr::memmem;

/// The variable from which `Chance` takes the seed.
pub const SEED: &str = "COTEJO_SEED";
pub const CLASS_FILE: &str = "cotejo/Chance.class";

const TEXT: u8 = 1;
const CLASS: u8 = 7;
const METHOD: u8 = 10;
const NAME_AND_TYPE: u8 = 12;
const METHOD_HANDLE: u8 = 15;
/// By a constant's tag, the bytes that follow it. It is 0 for an unknown tag.
const SIZES: [usize; 19] = [0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4];
const VERSION_AT: usize = 6;
const COUNT_AT: usize = 8;
/// `Chance` is compiled for Java 11, and an older JVM could not load it.
const JAVA_11: u16 = 55;

const NEW: u8 = 0xBB;
const DUP: u8 = 0x59;
const INVOKE_SPECIAL: u8 = 0xB7;
const INVOKE_STATIC: u8 = 0xB8;
const NOP: u8 = 0;

/// The constant pool of a class file: the table of all the names that it uses.
struct Pool<'a> {
    bytes: &'a [u8],
    /// By a constant's index, its tag and where its contents start.
    constants: Vec<(u8, usize)>,
    end: usize,
}

impl<'a> Pool<'a> {
    fn read(bytes: &'a [u8]) -> Option<Self> {
        let mut pool = Self {
            bytes,
            constants: vec![(0, 0)],
            end: COUNT_AT + 2,
        };
        while pool.constants.len() < pool.number(COUNT_AT)?.into() {
            let (tag, start) = (*bytes.get(pool.end)?, pool.end + 1);
            let size = *SIZES.get(usize::from(tag)).filter(|&&size| size > 0)?;
            let length = if tag == TEXT { pool.number(start)? } else { 0 };
            pool.constants.push((tag, start));
            // A long or a double takes two indexes.
            if size == 8 {
                pool.constants.push((0, 0));
            }
            pool.end = start + size + usize::from(length);
        }
        (pool.end <= bytes.len()).then_some(pool)
    }

    fn number(&self, at: usize) -> Option<u16> {
        Some(u16::from_be_bytes(*self.bytes.get(at..)?.first_chunk()?))
    }

    /// The start of the constant whose index is written `at` this place.
    fn follow(&self, at: usize) -> Option<usize> {
        Some(self.constants.get(usize::from(self.number(at)?))?.1)
    }

    /// The text whose index is written `at` this place.
    fn text(&self, at: usize) -> Option<&'a [u8]> {
        let start = self.follow(at)?;
        self.bytes
            .get(start + 2..)?
            .get(..self.number(start)?.into())
    }

    /// The index and the start of the constant for a method, given as its class, its name and its descriptor.
    fn method(&self, wanted: [&str; 3]) -> Option<(u16, usize)> {
        let names = |start: usize| {
            let (class, member) = (self.follow(start)?, self.follow(start + 2)?);
            Some([
                self.text(class)?,
                self.text(member)?,
                self.text(member + 2)?,
            ])
        };
        let wanted = Some(wanted.map(str::as_bytes));
        let mut constants = self.constants.iter();
        let index = constants.position(|&(tag, start)| tag == METHOD && names(start) == wanted)?;
        Some((index as u16, self.constants[index].1))
    }

    fn has_a_handle_to(&self, method: u16) -> bool {
        (self.constants.iter())
            .any(|&(tag, start)| tag == METHOD_HANDLE && self.number(start + 1) == Some(method))
    }
}

/// The class file with its draws sent to `Chance`, or `None` if it makes none.
pub fn seeded(class: &[u8]) -> Option<Vec<u8>> {
    let pool = Pool::read(class).filter(|pool| pool.number(VERSION_AT) >= Some(JAVA_11))?;
    let count = pool.number(COUNT_AT)?;
    let new_count = count.checked_add(5)?;
    let (chance, new_random) = ((count + 1).to_be_bytes(), (count + 4).to_be_bytes());
    let (mut head, mut code) = (class[..pool.end].to_vec(), class[pool.end..].to_vec());
    for method in [
        ["java/lang/Math", "random", "()D"],
        ["java/util/Collections", "shuffle", "(Ljava/util/List;)V"],
    ] {
        if let Some((_, start)) = pool.method(method) {
            head[start..start + 2].copy_from_slice(&chance);
        }
    }
    if let Some((index, start)) = pool.method(["java/util/Random", "<init>", "()V"]) {
        // javac always writes `new Random()` as these three instructions.
        let [high, low] = index.to_be_bytes();
        let (random, call) = (&class[start..start + 2], [INVOKE_SPECIAL, high, low]);
        let creation = [&[NEW], random, &[DUP], &call].concat();
        let places: Vec<usize> = memmem::find_iter(&code, &creation).collect();
        // A subclass of Random, or `Random::new`, still needs the constructor. Such a class keeps real chance.
        if places.len() == memmem::find_iter(&code, &call).count() && !pool.has_a_handle_to(index) {
            head[start..start + 4].copy_from_slice(&[chance, new_random].concat());
            for at in places {
                code[at..at + 7].copy_from_slice(&[INVOKE_STATIC, high, low, NOP, NOP, NOP, NOP]);
            }
        }
    }
    if head == class[..pool.end] {
        return None;
    }
    head[COUNT_AT..COUNT_AT + 2].copy_from_slice(&new_count.to_be_bytes());
    let text = |text: &str| [&[TEXT, 0, text.len() as u8], text.as_bytes()].concat();
    let index = |offset: u16| (count + offset).to_be_bytes();
    let added = [
        text("cotejo/Chance"),
        [&[CLASS][..], &index(0)].concat(),
        text("newRandom"),
        text("()Ljava/util/Random;"),
        [&[NAME_AND_TYPE][..], &index(2), &index(3)].concat(),
    ];
    Some([head, added.concat(), code].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_class_that_is_cut_short_or_draws_nothing_is_left_alone() {
        // `Chance` itself calls `new Random()`.
        let Some(class) = super::super::class_file(CLASS_FILE) else {
            panic!("this build has no Java classes; install a JDK");
        };
        let edited = seeded(class).expect("it draws");
        assert_eq!(seeded(&edited), None);
        let end = Pool::read(class).unwrap().end;
        assert!((0..end).all(|length| seeded(&class[..length]).is_none()));
    }
}
