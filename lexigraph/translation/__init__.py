"""Machine translation and word alignment, as sources of links."""

from lexigraph.translation.services import SERVICES, Service, open_service
from lexigraph.translation.translator import translate

__all__ = ["SERVICES", "Service", "open_service", "translate"]
