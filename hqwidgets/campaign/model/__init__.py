"""What a campaign is made of: its records, its seats, and the state that commands and questions are given."""
