"""Writes a Llama model of random weights, half a megabyte, so that a real server can be tested without a download.

It writes only letters and spaces and never stops by itself, so every request needs a token limit.
"""

import argparse
import string
from collections.abc import Iterator

import gguf
import numpy as np
from numpy.typing import NDArray

WIDTH, HIDDEN, LAYERS, HEADS = 64, 128, 2, 2
SPACE = "\u2581"
VOCABULARY = {
    "<unk>": gguf.TokenType.UNKNOWN,
    "<s>": gguf.TokenType.CONTROL,
    "</s>": gguf.TokenType.CONTROL,
    **{f"<0x{byte:02X}>": gguf.TokenType.BYTE for byte in range(256)},
    SPACE: gguf.TokenType.NORMAL,
}
SPEAKABLE = {SPACE, *(f"<0x{ord(letter):02X}>" for letter in string.ascii_lowercase)}
TEMPLATE = "{% for message in messages %}[{{ message.role }}] {{ message.content }}\n{% endfor %}[assistant] "


def tensors() -> Iterator[tuple[str, NDArray[np.float64]]]:
    """Channel 0 holds a constant that no layer changes. Through it, the head pushes down every unspeakable token."""
    rng = np.random.default_rng(0)
    embedding = rng.normal(0, 1, (len(VOCABULARY), WIDTH))
    embedding[:, 0] = 4
    yield "token_embd", embedding
    for layer in range(LAYERS):
        for norm in ("attn_norm", "ffn_norm"):
            yield f"blk.{layer}.{norm}", np.ones(WIDTH)
        for reader, rows in {
            "attn_q": WIDTH,
            "attn_k": WIDTH,
            "attn_v": WIDTH,
            "ffn_gate": HIDDEN,
            "ffn_up": HIDDEN,
        }.items():
            yield f"blk.{layer}.{reader}", rng.normal(0, 0.1, (rows, WIDTH))
        for writer, columns in {"attn_output": WIDTH, "ffn_down": HIDDEN}.items():
            yield f"blk.{layer}.{writer}", np.vstack([np.zeros(columns), rng.normal(0, 0.1, (WIDTH - 1, columns))])
    yield "output_norm", np.ones(WIDTH)
    head = rng.normal(0, 0.15, (len(VOCABULARY), WIDTH))
    head[:, 0] = [0 if token in SPEAKABLE else -40 for token in VOCABULARY]
    yield "output", head


def describe_network(writer: gguf.GGUFWriter) -> None:
    writer.add_name("tiny")
    writer.add_file_type(gguf.LlamaFileType.ALL_F32)
    writer.add_block_count(LAYERS)
    writer.add_embedding_length(WIDTH)
    writer.add_feed_forward_length(HIDDEN)
    writer.add_head_count(HEADS)
    writer.add_head_count_kv(HEADS)
    writer.add_rope_dimension_count(WIDTH // HEADS)
    writer.add_layer_norm_rms_eps(1e-5)
    writer.add_context_length(8192)


def describe_tokenizer(writer: gguf.GGUFWriter) -> None:
    tokens = list(VOCABULARY)
    writer.add_tokenizer_model("llama")
    writer.add_tokenizer_pre("default")
    writer.add_vocab_size(len(tokens))
    writer.add_token_list(tokens)
    writer.add_token_types(list(VOCABULARY.values()))
    writer.add_token_scores([0.0 for _ in tokens])
    writer.add_unk_token_id(tokens.index("<unk>"))
    writer.add_bos_token_id(tokens.index("<s>"))
    writer.add_eos_token_id(tokens.index("</s>"))
    writer.add_chat_template(TEMPLATE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", help="the .gguf file to write")
    writer = gguf.GGUFWriter(parser.parse_args().output, "llama")
    describe_network(writer)
    describe_tokenizer(writer)
    for name, values in tensors():
        writer.add_tensor(f"{name}.weight", values.astype(np.float32))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    main()
