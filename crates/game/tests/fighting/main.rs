//! Combat, and the extension points that other games build on, through the public face.

mod approach;
mod attacks;
mod chaos;
mod classes;
mod effects;
mod extending;
mod field;
mod fog;
mod height;
mod hosting;
mod knowledge;
mod lasting;
mod melee;
mod orders;
mod relations;
mod selection;
mod settlers;
mod structures;
mod tactics;
mod targets;
mod weapons;
mod whole_face;
