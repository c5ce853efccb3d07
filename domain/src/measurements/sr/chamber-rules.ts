import { rule, type Conditions, type Rule } from './rule.ts';
import { WALL_SEGMENTS } from './terms.ts';

const DIAMETER = 'SCT:81827009 SRT:M-02550';
export const ORIFICE_DIAMETER = `SCT:399027007 SRT:G-038F ${DIAMETER}`;
export const STROKE_VOLUME = 'SCT:90096001 SRT:F-32120';
const LA_VOLUME = 'SCT:399235004 SRT:G-0383';
const EDV = '18026-5';
const ESV = '18148-7';
const EF = '18043-0';
const MASS = '18087-7';

const IN_2D: Conditions = { mode: ['twoD', null] };
const IN_M_MODE: Conditions = { mode: ['mMode'] };
const BIPLANE: Conditions = { method: ['discsBiplane'] };
const A4C: Conditions = { method: ['discsSingle'], view: ['a4c'] };
const A2C: Conditions = { method: ['discsSingle'], view: ['a2c'] };
const TEICHHOLZ: Conditions = { method: ['teichholz'], ...IN_2D };
const MASS_2D: Conditions = { ...IN_2D, method: [null, 'cube'] };
const MASS_M_MODE: Conditions = { ...IN_M_MODE, method: [null, 'cube', 'massByMMode'] };

export const CHAMBER_RULES: Rule[] = [
  rule('height', '8302-2'),
  rule('weight', '29463-7'),
  rule('bsa', '8277-6'),
  rule('bmi', 'SCT:60621009 SRT:F-01860 39156-5'),
  rule('heartRate', '8867-4', { site: [null] }),
  rule('heartRate', '8867-4'),
  rule('systolicBp', 'SCT:271649006 SRT:F-008EC 8480-6', { site: [null] }),
  rule('diastolicBp', 'SCT:271650006 SRT:F-008ED 8462-4', { site: [null] }),

  rule('lvidd', '29436-3', IN_2D),
  rule('lvids', '29438-9', IN_2D),
  rule('ivsd', '18154-5', IN_2D),
  rule('ivss', '18158-6', IN_2D),
  rule('pwtd', '18152-9', IN_2D),
  rule('pwts', '18156-0', IN_2D),
  rule('fractionalShortening', '18051-3', IN_2D),
  rule('lvMass', MASS, MASS_2D),
  rule('lvMassIndex', MASS, MASS_2D),
  rule('lvedvTeichholz', EDV, TEICHHOLZ),
  rule('lvesvTeichholz', ESV, TEICHHOLZ),
  rule('efTeichholz', EF, TEICHHOLZ),

  ...WALL_SEGMENTS.map((segment) => rule(`${segment}Strain`, '99GEMS:GEU-106-0002', { site: [segment] })),

  rule('lviddMMode', '29436-3', IN_M_MODE),
  rule('lvidsMMode', '29438-9', IN_M_MODE),
  rule('ivsdMMode', '18154-5', IN_M_MODE),
  rule('ivssMMode', '18158-6', IN_M_MODE),
  rule('pwtdMMode', '18152-9', IN_M_MODE),
  rule('pwtsMMode', '18156-0', IN_M_MODE),
  rule('fractionalShorteningMMode', '18051-3', IN_M_MODE),
  rule('lvMassMMode', MASS, MASS_M_MODE),
  rule('lvMassIndexMMode', MASS, MASS_M_MODE),
  rule('efTeichholzMMode', EF, { ...TEICHHOLZ, ...IN_M_MODE }),

  rule('lvedvBiplane', EDV, BIPLANE),
  rule('lvedvIndex', EDV, BIPLANE),
  rule('lvesvBiplane', ESV, BIPLANE),
  rule('lvesvIndex', ESV, BIPLANE),
  rule('efBiplane', EF, BIPLANE),
  rule('strokeVolumeBiplane', STROKE_VOLUME, { ...BIPLANE, site: ['lv'] }),
  rule('lvedvA4c', EDV, A4C),
  rule('lvesvA4c', ESV, A4C),
  rule('efA4c', EF, A4C),
  rule('strokeVolumeA4c', STROKE_VOLUME, { ...A4C, site: ['lv'] }),
  rule('lvedvA2c', EDV, A2C),
  rule('lvesvA2c', ESV, A2C),
  rule('efA2c', EF, A2C),
  rule('strokeVolumeA2c', STROKE_VOLUME, { ...A2C, site: ['lv'] }),
  rule('lvedvAreaLength', EDV, { method: ['bullet'] }),
  rule('lvEndocardialArea', 'SCT:399109006 SRT:G-0375', { view: ['psaxPapillary'] }),
  rule('lvEpicardialArea', 'SCT:399293008 SRT:G-0379'),
  rule('lvEndocardialLength', '18074-5'),
  rule('ivrt', '18071-1'),
  rule('ivrt', '59083-6', { site: ['lv', 'mv'] }),

  rule('rvidd', '20304-2', IN_2D),
  rule('rvidd', '20304-2'),
  rule('rvotDiameter', ORIFICE_DIAMETER, { site: ['rvot'] }),
  rule('rvWallThickness', '18153-7'),
  rule('rvLength', 'SCT:131187009 SRT:G-A193', { site: ['rv'], phase: [null, 'diastole'] }),
  rule('tapse', '77903-3 99GEMS:GEU-106-0030'),

  rule('laDiameter', '29469-4', IN_2D),
  rule('laDiameter', DIAMETER, { site: ['la'], view: [null, 'plax'], ...IN_2D }),
  rule('laDiameterMMode', '29469-4', IN_M_MODE),
  rule('laAreaA4c', '17977-0', { view: ['a4c', null], phase: [null, 'systole'] }),
  rule('laAreaA2c', '17977-0', { view: ['a2c'], phase: [null, 'systole'] }),
  rule('laAreaA2c', '99GEMS:GEU-106-0104'),
  rule('laVolumeBiplane', LA_VOLUME, BIPLANE),
  rule('laVolumeBiplane', LA_VOLUME, { method: ['areaLengthBiplane'] }),
  rule('laVolumeIndex', LA_VOLUME, BIPLANE),
  rule('laVolumeIndex', '99GEMS:GEU-106-0033', { view: [null] }),
  rule('laVolumeIndexA4c', '99GEMS:GEU-106-0033', { view: ['a4c'] }),
  rule('laVolumeIndexA2c', '99GEMS:GEU-106-0033', { view: ['a2c'] }),
  rule('laVolumeA4c', LA_VOLUME, A4C),
  rule('laVolumeA4c', LA_VOLUME, { ...A4C, method: ['areaLengthSingle'] }),
  rule('laVolumeA2c', LA_VOLUME, A2C),
  rule('laVolumeA2c', LA_VOLUME, { ...A2C, method: ['areaLengthSingle'] }),
  rule('raArea', '17988-7', { phase: [null, 'systole'] }),
  rule('raVolume', '99GEMS:GEU-106-0106', { method: ['discsSingle'] }),
  rule('raVolume', '99GEMS:GEU-106-0106'),
  rule('ivcDiameter', '18006-7', { breath: ['expiration', null] }),
  rule('ivcDiameterSniff', '18006-7', { breath: ['inspiration'] }),
  rule('ivcCollapse', '18050-5'),

  rule('aorticAnnulus', '79940-3'),
  rule('aorticAnnulus', ORIFICE_DIAMETER, { site: ['aorticRing'], ...IN_2D }),
  rule('aorticRoot', '18015-8', IN_2D),
  rule('aorticRoot', DIAMETER, { site: ['sinuses'], ...IN_2D }),
  rule('aorticRootMMode', '18015-8', IN_M_MODE),
  rule('sinotubularJunction', DIAMETER, { site: ['junction'], ...IN_2D }),
  rule('ascendingAorta', '18012-5', IN_2D),
  rule('ascendingAorta', DIAMETER, { site: ['ascending'], ...IN_2D }),
  // GE puts "proximal" where the site belongs.
  rule('proximalArch', '18011-7', { part: ['proximal'] }),
  rule('proximalArch', '18011-7', { site: ['proximal'] }),
  rule('distalArch', '18011-7', { part: ['distal'] }),
  rule('distalArch', '18011-7', { site: ['distal'] }),
  rule('aorticArch', '18011-7'),
  rule('aorticIsthmus', '18014-1'),
  rule('aorticIsthmus', DIAMETER, { site: ['isthmus'] }),
  rule('descendingAorta', '18013-3'),
  rule('leftMainCoronary', DIAMETER, { site: ['leftMain'] }),
  rule('proximalLad', DIAMETER, { site: ['lad'], part: ['proximal', null] }),
  rule('proximalRca', DIAMETER, { site: ['rca'], part: ['proximal', null] }),
  rule('mainPulmonaryArtery', '18020-8'),
  rule('mainPulmonaryArtery', DIAMETER, { site: ['trunk'] }),
  rule('rightPulmonaryArtery', '18021-6'),
  rule('leftPulmonaryArtery', '18019-0'),
];
