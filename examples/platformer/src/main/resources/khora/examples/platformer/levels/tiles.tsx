<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="hill" tilewidth="16" tileheight="16" tilecount="24" columns="8">
 <image source="tiles.png" width="128" height="48"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="solid"/>
 <tile id="2" type="solid"/>
 <tile id="3" type="solid"/>
 <tile id="4" type="solid"/>
 <tile id="5" type="solid"/>
 <tile id="6" type="solid"/>
 <tile id="7" type="solid"/>
 <tile id="8" type="deadly">
  <animation>
   <frame tileid="8" duration="180"/>
   <frame tileid="9" duration="180"/>
   <frame tileid="10" duration="180"/>
   <frame tileid="11" duration="180"/>
  </animation>
 </tile>
 <tile id="12" type="deadly"/>
 <tile id="13" type="plank"/>
 <tile id="14" type="deadly"/>
 <tile id="15" type="solid"/>
</tileset>
