"""What a lab is written with: questions, checks, cases, judges and drivers."""
