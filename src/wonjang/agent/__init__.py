"""From a question to a proposal. Holds nothing that can write business state."""
