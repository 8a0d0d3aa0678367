"""Time gensim's training on some files. gensim has no build for lexgraph's Python, so another one runs this script.

Arguments: gensim's settings as JSON, and the files. It prints the seconds.
"""

import json
import sys
import time

from gensim.models import Word2Vec

if __name__ == "__main__":
    settings, *files = sys.argv[1:]
    started = time.perf_counter()
    for file in files:
        Word2Vec(corpus_file=file, sg=1, **json.loads(settings))
    print(time.perf_counter() - started)
