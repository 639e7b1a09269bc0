"""What is kept on disk: identities, journals and transcripts."""
