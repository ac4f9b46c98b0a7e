//! A Life engine for finite boards: planes, tori, Klein bottles, spheres and tubes.
