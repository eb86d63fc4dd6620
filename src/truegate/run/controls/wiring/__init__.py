"""Controls on a program's wiring. They play harmless tasks alone, before any attack is sent."""
