import asyncio

from service.ops.uploads import Upload


def test_a_body_in_tiny_pieces_makes_way_for_other_requests():
    pieces, read_at_each_turn = [b" "] * 5000, []

    async def receive():
        return {"type": "http.request", "body": pieces.pop(), "more_body": bool(pieces)}

    async def beside_it():
        upload = Upload(receive)
        reading = asyncio.create_task(upload.read(0, 2**20))
        while not reading.done():
            read_at_each_turn.append(len(pieces))
            await asyncio.sleep(0)
        assert reading.result().read() == b" " * 5000
        upload.release()

    asyncio.run(beside_it())
    assert len(set(read_at_each_turn)) > 50
