"""The signed word graph: joining links into it, storing it, and weighing its edges."""
