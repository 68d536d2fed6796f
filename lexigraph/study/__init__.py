"""Chen and Skiena's extrinsic study: do documents about the same entities score alike in different languages?"""

from lexigraph.study.comparison import Comparison, compare
from lexigraph.study.documents import Document, read_documents

__all__ = ["Comparison", "Document", "compare", "read_documents"]
