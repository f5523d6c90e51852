//! Reads a Fictoria project, checks it, and emits a Minecraft Bedrock add-on.
