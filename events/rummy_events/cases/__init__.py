"""What is kept beside the games for those who question them: disputes, replays and refusals."""
