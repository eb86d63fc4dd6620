"""The embedded model: llama.cpp in this process. It needs the extra `local`."""
