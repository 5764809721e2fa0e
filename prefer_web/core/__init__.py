"""What every app shares: forms, paging, sessions and middleware."""
