//! The words by which a title or a header is known, in capitals and without accents.

use std::collections::HashSet;
use std::sync::LazyLock;

pub struct Vocabulary(LazyLock<HashSet<&'static str>>);

/// What columns are called.
pub static COLUMNS: Vocabulary = Vocabulary(LazyLock::new(|| {
    set(
        "NOMBRE APELLIDO USUARIO USUARIA JUGADOR JUGADORA ALUMNO ALUMNA ESTUDIANTE \
    PARTICIPANTE PERSONA PREMIO PRODUCTO ARTICULO REGALO OBJETO DESCRIPCION ANIMAL ESPECIE TICKET \
    TIQUE TIQUET BOLETO PUNTO PUNTUACION SALDO PRECIO COSTE COSTO VALOR CANTIDAD IMPORTE TOTAL \
    NAME USER USERNAME PLAYER PRIZE ITEM PRODUCT PRICE COST POINT SCORE BALANCE",
    )
}));

/// What may go with any heading, and says nothing by itself.
pub static FILLERS: Vocabulary = Vocabulary(LazyLock::new(|| {
    set(
        "DE DEL EL LA LO EN Y POR PARA MI NUESTRO NUESTRA N NO NUM NUMERO COMUN VALIDO COMPLETO \
    ACTUAL ACUMULADO GANADO DISPONIBLE NECESARIO REGISTRADO OF THE",
    )
}));

/// What a title may open with. So may a prize: a TABLA DE SURF, a TIENDA DE CAMPAÑA.
pub static TITLES: Vocabulary = Vocabulary(LazyLock::new(|| {
    set(
        "LISTA LISTADO TABLA CATALOGO INVENTARIO INFORME REGISTRO RANKING CLASIFICACION DATOS \
    MEJORES ANIMALES FAUNA ZOO ZOOLOGICO TIENDA MINIJUEGOS ARCADE SALON RECREATIVO FERIA CURSO \
    CLASE LIST SHOP",
    )
}));

/// What a list is, or is a list of, whatever else its title says.
pub static SUBJECTS: Vocabulary = Vocabulary(LazyLock::new(|| {
    set(
        "LISTA LISTADO CATALOGO INVENTARIO INFORME REGISTRO RANKING CLASIFICACION USUARIOS \
    JUGADORES JUGADORAS ALUMNOS ALUMNAS PARTICIPANTES PREMIOS PRECIOS SALDOS PUNTUACIONES",
    )
}));

/// Where and when a title may say that its list is from.
pub static SETTINGS: Vocabulary = Vocabulary(LazyLock::new(|| {
    set(
        "COLEGIO INSTITUTO ESCUELA AULA GRUPO SALA JUEGOS TEMPORADA TRIMESTRE PRIMER SEGUNDO \
    TERCER ENERO FEBRERO MARZO ABRIL MAYO JUNIO JULIO AGOSTO SEPTIEMBRE OCTUBRE NOVIEMBRE \
    DICIEMBRE",
    )
}));

impl Vocabulary {
    /// Whether `word` is one of these, or the plural of one.
    pub fn has(&self, word: &str) -> bool {
        self.0.contains(word) || self.has_singular_of(word)
    }

    pub fn has_singular_of(&self, word: &str) -> bool {
        let mut singulars = ["S", "ES"].iter().filter_map(|end| word.strip_suffix(end));
        singulars.any(|singular| self.0.contains(singular))
    }
}

fn set(words: &str) -> HashSet<&str> {
    words.split(' ').collect()
}
